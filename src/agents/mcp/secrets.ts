// Finds the secrets in a server's config by their names, their places and their looks. Stored fingerprints depend on
// exactly what `withoutCertainSecrets` hides.
import { isHarmless, withoutValues } from "./arguments";
import type { Connection } from "./servers";

export const HIDDEN = "***";

const SECRET_NAME =
  /key|token(?!s\b|iz)|secret|passw|passphrase|credential|auth(?!or(?!iz))|cookie|bearer|(?:\b|_)(?:pat|pass|pin|dsn)(?:\b|_)/i;

/** A value that only names a variable gives nothing away. */
const ONLY_A_VARIABLE = /^(?:Bearer |Basic )?(?:\$[A-Z_][A-Z\d_]*|\$?\{+ ?[\w.]+(?::\w[\w.-]*)? ?\}+)$/;

/** Each match is a secret. None reaches past a space or a shell's operator, so none can hide a second command. */
const SECRET_PLACES = [
  /(?<=\b(?:Bearer|Basic) )[^\s"'`;|&]+/gi,
  /(?<=:\/\/[^\s/:@]{0,100}:)[^\s/`;|&]+(?=@)|(?<=:\/\/)[^\s/:@`;|&]+(?=@)/g,
  /(?<=[?&][\w.-]{1,60}=)[^\s"'`;|&#]+/g,
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?:sk|pk|gh[opsu]|github_pat|glpat|xox[abp])[-_][\w-]{8,}/gi,
  // A long run of letters and digits, unless it pins a version.
  /(?<![\w-]|[@#]|sha256:)(?=[\w-]*?(?=[a-z]{0,19}\d)(?=\d{0,19}[a-z])[a-z\d]{20})[\w-]+/gi,
];

/** `name=value`, `"name": "value"` or `--name value`. */
const NAMED_VALUE = /(?<![\w.-])(?:([\w.-]+)["']?(?:=|: ?)|(--[\w-]+) )(?=["']?([^\s"'`;|&]{1,8192}))/g;

/** The values within an argument, such as a connection string or JSON. A server may repeat one alone. */
const INNER_VALUE = /(?<=[:=] ?["']?)[^\s"',;@{}[\]]+/g;

/** A flag that often takes a password, or a login with no scheme before it. */
const LOGIN_IN_LINE = /\s(?:-p\w|-[pkastwu] [^\s.~/-]|--?[\w-]*pwd?[ =])|;Pwd=|:[^\s/"]+@(?:tcp\(|[\w.-]+:\d)/i;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

interface Masked {
  /** With `***` in place of each secret. */
  readonly masked: Connection;
  readonly secrets: string[];
}

/** Also hides each argument that is not known to be harmless. `settings` are those that follow an ordinary flag. */
export function withoutSecrets(connection: Connection): Masked & { readonly settings: string[] } {
  // After `-e`, `a=b` may as well be the code that runs.
  const { masked, secrets } = withoutCertainSecrets(connection, /^(?:-H|--headers?|--env)$/);
  const settings: string[] = [];
  if (masked.transport !== "stdio") return { masked, secrets, settings };
  for (const [name, value] of Object.entries(masked.env)) if (/_PWD?$/i.test(name)) hidingInto(secrets)(value);
  const [command = "", ...args] = withoutValues([masked.command, ...masked.args], (value, isSetting) => {
    const parts = [value, ...(value.match(INNER_VALUE) ?? [])].filter((part) => part !== HIDDEN);
    (isSetting ? settings : secrets).push(...parts.filter((part) => !isHarmless(part)));
    return HIDDEN;
  });
  return { masked: { ...masked, command, args }, secrets, settings };
}

/** Whether a line of a settings file may hold one, in the blocks that `openers` open. Any variable or argument may. */
export function mayHoldSecret(line: string, openers: readonly string[]): boolean {
  const command = line.replace(/\s*([:=])\s*(?=["'])/g, "$1");
  return (
    withoutCertainSecrets({ transport: "stdio", command, args: [], env: {} }).secrets.length > 0 ||
    LOGIN_IN_LINE.test(line) ||
    /(?:env(?:ironment)?|headers|args|command)["']?\s*[:=\]].*\w/i.test([...openers, line].join(" "))
  );
}

/** `takesPair` matches the flags that take a header or a variable. */
export function withoutCertainSecrets(connection: Connection, takesPair = /^(?:-H|--headers?|-e|--env)$/): Masked {
  const secrets: string[] = [];
  const hide = hidingInto(secrets);
  const within = (text: string): string =>
    SECRET_PLACES.reduce((rest, place) => rest.replace(place, hide), withoutNamedValues(text, hide));
  const values = (all: Readonly<Record<string, string>>): Record<string, string> =>
    Object.fromEntries(Object.entries(all).map(([name, value]) => [name, (isSecretName(name) ? hide : within)(value)]));
  const argument = (text: string, flag = ""): string => {
    if (takesPair.test(flag)) return within(text.replace(/(?<=^[\w-]+(?:=|: ?))\S.*/s, hide));
    if (/^(?!--no-)-[\w-]+$/.test(flag) && isSecretName(flag) && !text.startsWith("-")) return hide(text);
    const [, name, value = ""] = /^(--[\w-]+=)(.+)$/s.exec(text) ?? [];
    return name && isSecretName(name) ? name + hide(value) : within(text);
  };

  if (connection.transport !== "stdio") {
    return { masked: { ...connection, url: within(connection.url), headers: values(connection.headers) }, secrets };
  }
  const args = connection.args.map((text, at) => argument(text, connection.args[at - 1]));
  return { masked: { ...connection, command: within(connection.command), args, env: values(connection.env) }, secrets };
}

function hidingInto(secrets: string[]): (secret: string) => string {
  return (secret) => {
    if (secret === HIDDEN || ONLY_A_VARIABLE.test(secret)) return secret;
    secrets.push(secret, secret.replace(/^(?:Bearer|Basic) /i, ""));
    return HIDDEN;
  };
}

function withoutNamedValues(text: string, hide: (secret: string) => string): string {
  let [masked, done] = ["", 0];
  for (const { 0: lead, 1: name, 2: flag, 3: value = "", index } of text.matchAll(NAMED_VALUE)) {
    const isSchemeOrPort = /^(?:Bearer|Basic)$/i.test(value) || (lead.endsWith(":") && /^(?:\/\/|\d+\/)/.test(value));
    if (index < done || isSchemeOrPort || !isSecretName(name ?? flag ?? "")) continue;
    const start = text.indexOf(value, index + lead.length);
    masked += text.slice(done, start) + hide(value);
    done = start + value.length;
  }
  return masked + text.slice(done);
}

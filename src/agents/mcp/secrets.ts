// Finds the secrets in a server's config by their names, their places and their looks.
import type { Connection } from "./servers";
import { withoutFlagValues } from "./short-flags";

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

/** ODBC's `;Pwd=secret`, and `user:secret@tcp(host)` or `user:secret@host:3306` with no scheme before it. */
const IN_CONNECTION_STRING =
  /(?<=;Pwd=)[^\s;|&]+|(?<=(?:^|[ =])[\w.-]{1,100}:)[^\s/;|&]{1,200}(?=@(?:tcp\(|[\w.-]+:\d{2,5}\b))/gi;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

interface Masked {
  /** With `***` in place of each secret. */
  readonly masked: Connection;
  readonly secrets: string[];
}

/** Also hides what only may be a secret, for all that is shown or stored. */
export function withoutSecrets(connection: Connection): Masked {
  const { masked, secrets } = withoutCertainSecrets(connection);
  if (masked.transport !== "stdio") return { masked, secrets };
  const hide = hidingInto(secrets);
  const words = [masked.command, ...masked.args].map((word) => word.replace(IN_CONNECTION_STRING, hide));
  const [command = "", ...args] = withoutFlagValues(words, hide);
  for (const [name, value] of Object.entries(masked.env)) if (/_PWD?$/i.test(name)) hide(value);
  return { masked: { ...masked, command, args }, secrets };
}

/** Whether a line of a settings file may hold one, in the blocks that `openers` open. Any variable or argument may. */
export function mayHoldSecret(line: string, openers: readonly string[]): boolean {
  const command = line.replace(/\s*([:=])\s*(?=["'])/g, "$1");
  const { secrets } = withoutSecrets({ transport: "stdio", command, args: [], env: {} });
  const inContext = [...openers, line].join(" ");
  return secrets.length > 0 || /(?:env(?:ironment)?|headers|args|command)["']?\s*[:=\]].*\w/i.test(inContext);
}

export function withoutCertainSecrets(connection: Connection): Masked {
  const secrets: string[] = [];
  const hide = hidingInto(secrets);
  const within = (text: string): string =>
    SECRET_PLACES.reduce((rest, place) => rest.replace(place, hide), withoutNamedValues(text, hide));
  const values = (all: Readonly<Record<string, string>>): Record<string, string> =>
    Object.fromEntries(Object.entries(all).map(([name, value]) => [name, (isSecretName(name) ? hide : within)(value)]));
  const argument = (text: string, flag = ""): string => {
    if (/^(?:-H|--headers?|-e|--env)$/.test(flag)) return within(text.replace(/(?<=^[\w-]+(?:=|: ?))\S.*/s, hide));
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

import type { Scan } from "../scan";
import { TokenBudgetError } from "../../base/errors";
import { absolutePath, parentOf } from "../../files/paths";
import { isSecretName, withoutSecrets } from "./secrets";
import type { Connection, Server } from "./servers";
import { expand, type Sources } from "./variables";

/** A server made ready to start on this machine. It holds secrets, so it is never printed or stored. */
export interface Launch {
  /** With its variables expanded, and a program's folder absolute. */
  readonly connection: Connection;
  /** The agent's variables that a program gets, under those of its config. */
  readonly inherited: Readonly<Record<string, string>>;
  /** The names of the variables and files that were read for it. */
  readonly reads: readonly string[];
  readonly secrets: readonly string[];
  /** The other values of its variables, headers and flags. */
  readonly values: readonly string[];
}

/** Expands a server's config as its agent would. `scan` sees this machine, and `path` is the config's place on it. */
export function launchOf(server: Server, path: string, scan: Scan): Launch {
  const { cwd, home, at } = scan;
  const [reads, secrets, values] = [new Set<string>(), [] as string[], [] as string[]];
  const keep = (name: string, value: string): void => void (isSecretName(name) ? secrets : values).push(value);
  const readFile = (file: string): string => {
    const document = scan.readAsSaved(file);
    if (!document) throw new TokenBudgetError(`it needs the file ${scan.display(file)}, which cannot be read`);
    reads.add(scan.display(file));
    return document.text.trim();
  };
  const sources: Sources = {
    cwd,
    home,
    variable(name) {
      const value = Object.hasOwn(at.env, name) ? at.env[name] : undefined;
      reads.add(value === undefined ? `${name} (not set)` : name);
      if (value !== undefined) keep(name, value);
      return value;
    },
    file(file) {
      const text = readFile(absolutePath(file, parentOf(path), home));
      secrets.push(text);
      return text;
    },
  };

  const connection = expanded(server.connection, (text) => expand(text, server.syntaxes, sources), readFile, scan);
  const isProgram = connection.transport === "stdio";
  const inherited = Object.entries(isProgram ? at.env : {}).flatMap(([name, value]): [string, string][] =>
    value !== undefined && server.inherits(name) ? [[name, value]] : [],
  );
  for (const [name, value] of Object.entries(isProgram ? connection.env : connection.headers)) keep(name, value);
  // Most of the inherited ones that are named like a secret and are short are switches, such as USE_KEYRING=true.
  for (const [name, value] of inherited) if (isSecretName(name) && value.length > 5) secrets.push(value);
  const hidden = withoutSecrets(connection);
  secrets.push(...hidden.secrets);
  values.push(...hidden.settings);
  return { connection, inherited: Object.fromEntries(inherited), reads: [...reads], secrets, values };
}

function expanded(
  written: Connection,
  fill: (text: string) => string,
  readFile: (path: string) => string,
  { cwd, home }: Scan,
): Connection {
  const fillEach = (all: Readonly<Record<string, string>>): Record<string, string> =>
    Object.fromEntries(Object.entries(all).map(([name, text]) => [name, fill(text)] as const));
  const fillPath = (text: string): string => absolutePath(fill(text), cwd, home);

  if (written.transport !== "stdio") {
    return { ...written, url: fill(written.url), headers: fillEach(written.headers) };
  }
  const fromFile = written.envFile === undefined ? {} : parseEnvFile(readFile(fillPath(written.envFile)));
  return {
    transport: "stdio",
    command: fill(written.command),
    args: written.args.map(fill),
    env: { ...fromFile, ...fillEach(written.env) },
    cwd: fillPath(written.cwd ?? "."),
  };
}

function parseEnvFile(text: string): Record<string, string> {
  const lines = text.matchAll(/^[ \t]*(?:export )?([\w.]+)[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|([^#\n]*))/gm);
  return Object.fromEntries(
    [...lines].map(([, name = "", double, single, bare = ""]) => [name, double ?? single ?? bare.trim()]),
  );
}

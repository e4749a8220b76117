import { withoutCertainSecrets } from "./secrets";
import type { Connection } from "./servers";

/**
 * Tells whether a server's config has changed since its snapshot. It is committed, so it must not confirm a guess at a
 * secret. Known secrets stay out of it, which also lets them be rotated. Any other value could be one too, so all the
 * values together give only one byte: of the guesses at one, every 256th fits. Names are hashed in full.
 */
export function fingerprintOf(connection: Connection): string {
  const { masked } = withoutCertainSecrets(connection);
  const settings = Object.entries(masked.transport === "stdio" ? masked.env : masked.headers).sort();
  const target =
    masked.transport === "stdio"
      ? [masked.command.split(" ", 1), masked.args.map((text) => /^--[a-z-]+/.exec(text)?.[0] ?? "")]
      : [masked.transport, /^\w+:\/\/(?:[^/@]*@)?([^/?#]*)/.exec(masked.url)?.[1]];
  const values =
    masked.transport === "stdio" ? [masked.command, masked.args, masked.cwd, masked.envFile] : [masked.url];
  const names = hashOf(JSON.stringify([target, settings.map(([name]) => name)]));
  return `${names}-${hashOf(JSON.stringify([values, settings])).slice(0, 2)}`;
}

/** 32-bit FNV-1a, as eight hexadecimal digits. */
export function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

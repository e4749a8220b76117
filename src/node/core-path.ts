import { sep } from "node:path";

/** A path of this system as the core spells it: with forward slashes, a capital drive letter and no final slash. */
export function corePath(path: string, separator: string = sep): string {
  if (separator === "/") return path.replace(/(?<=[^/])\/+$/, "");
  return path
    .replaceAll("\\", "/")
    .replace(/^\/\/[?.]\/(?:(?=[a-z]:)|(UNC\/))/i, (_, share?: string) => (share ? "//" : ""))
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase())
    .replace(/(?<=[^:/])\/+$/, "");
}

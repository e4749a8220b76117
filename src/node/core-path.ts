import { sep } from "node:path";

/** A path of this system as the core spells it. */
export function corePath(path: string): string {
  if (sep === "/") return path;
  return path
    .replace(/^\\\\\?\\(?=[a-z]:)/i, "")
    .replaceAll("\\", "/")
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

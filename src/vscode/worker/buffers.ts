import { attempted } from "../../base/errors";
import { decodeAsUtf8 } from "../../base/text/decode";
import type { Files } from "../../files/files";
import { childOf, foldCase, foldersDownTo, nameOf, topOf } from "../../files/paths";
import { createResolver, realPathBy } from "../../files/resolve";
import type { Unsaved } from "./protocol";

interface Buffered extends Unsaved {
  /** An editor hides a file's BOM and writes it back on saving, and some agents are thrown by one. */
  hasBom?: boolean;
  /** Absent until the file is asked about. */
  bytes?: Uint8Array;
}

/** Unsaved editors laid over the files. They are keyed by real path, so typing in a link counts for its target too. */
export class Buffers implements Files {
  private byRealPath = new Map<string, Buffered>();

  constructor(
    private readonly base: Files,
    private readonly textOf: (path: string) => string | undefined,
  ) {}

  readonly list: Files["list"] = (folder) => this.base.list(folder);

  readonly read: Files["read"] = (file) => this.bytesOf(file) ?? this.base.read(file);

  readonly stat: Files["stat"] = (path) => {
    const stat = this.base.stat(path);
    const bytes = stat?.kind === "file" ? this.bytesOf(path) : undefined;
    return bytes ? { kind: "file", size: bytes.length } : stat;
  };

  /** Takes the editors that are unsaved now, and gives the real paths of which an earlier answer may be out of date. */
  update(unsaved: readonly Unsaved[]): string[] {
    const resolve = createResolver(this.base);
    const before = this.byRealPath;
    const changed: string[] = [];
    this.byRealPath = new Map();
    for (const editor of unsaved) {
      const realPath = realPathBy(resolve, editor.path);
      if (realPath === undefined || this.byRealPath.has(realPath)) continue;
      const known = before.get(realPath);
      const isSame = known?.path === editor.path && known.version === editor.version;
      this.byRealPath.set(realPath, isSame ? known : { ...editor, hasBom: known?.hasBom });
      if (!known || (!isSame && known.bytes)) changed.push(realPath);
    }
    return [...changed, ...[...before.keys()].filter((path) => !this.byRealPath.has(path))];
  }

  /** Where the disk ignores case, the file may be open under another spelling than the one that an agent asks for. */
  private bufferAt(realPath: string): Buffered | undefined {
    const exact = this.byRealPath.get(realPath);
    if (exact) return exact;
    for (const [path, buffer] of this.byRealPath) {
      if (foldCase(path) !== foldCase(realPath)) continue;
      if (attempted(() => this.asListed(path) === this.asListed(realPath))) return buffer;
    }
    return undefined;
  }

  /** An existing path with each name as its folder lists it. */
  private asListed(realPath: string): string {
    return foldersDownTo(realPath)
      .slice(1)
      .map(nameOf)
      .reduce((folder, name) => {
        // In Restricted Mode, the folders above the workspace cannot be listed.
        const names = attempted(() => this.base.list(folder))?.map((child) => child.name) ?? [];
        const listed = names.includes(name) ? name : names.find((other) => foldCase(other) === foldCase(name));
        return childOf(folder, listed ?? name);
      }, topOf(realPath));
  }

  private bytesOf(realPath: string): Uint8Array | undefined {
    const buffer = this.bufferAt(realPath);
    const text = buffer && !buffer.bytes ? this.textOf(buffer.path) : undefined;
    if (!buffer || text === undefined) return buffer?.bytes;
    buffer.hasBom ??= decodeAsUtf8(this.base.read(realPath).subarray(0, 3)).hasBom;
    return (buffer.bytes = new TextEncoder().encode(buffer.hasBom ? `\ufeff${text}` : text));
  }
}

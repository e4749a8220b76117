import type { Document } from "../../text/document";

/** The offset in a document's text at which its first `bytes` bytes end. A character is never split. */
export function offsetAtByte(document: Document, bytes: number): number {
  if (bytes >= document.bytes.length) return document.text.length;
  return new TextDecoder().decode(document.bytes.subarray(0, Math.max(0, bytes)), { stream: true }).length;
}

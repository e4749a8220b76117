// Reads a SQLite file that another program has open, with its write-ahead log, and neither locks nor writes it. No library
// that the package can take does that: Node 20 has no node:sqlite, @sqlite.org/sqlite-wasm needs Node 22, sql.js loads the
// whole file without its log, and node-sqlite3-wasm opens a file in WAL mode only with an exclusive lock, creating files
// beside it even when read-only.
// The tests hold this reader against that one. The format: https://www.sqlite.org/fileformat2.html
import { readSync } from "node:fs";
import type { Fields } from "../../base/text/frontmatter";
import { definitionOf } from "./sqlite-definition";
import { committedPages } from "./sqlite-wal";

export const SQLITE_MAGIC = "SQLite format 3\0";

const [INDEX_BRANCH, TABLE_BRANCH, INDEX_LEAF, TABLE_LEAF] = [2, 5, 10, 13];
/** Of the integers of serial types 1 to 6, and of a float. */
const NUMBER_BYTES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0];
const DEEPEST = 20;
const CACHED_PAGES = 500;

type Value = string | number | null | undefined;

/** Gives the rowids of the rows that have a value in some column. */
type Index = (value: string) => readonly number[];

/** One page of a tree. */
interface Node {
  readonly page: Buffer;
  readonly type: number;
  /** Where each cell starts. In a branch, a cell starts with the page of the keys up to its own. */
  readonly cells: readonly number[];
  /** In a branch, the page of the keys after the last cell's. */
  readonly last: number;
}

interface Table {
  readonly root: number;
  readonly columns: readonly string[];
  readonly hasCollation: boolean;
}

/** A view of the file as it was when this was made. A value of more than `mostBytes` reads as undefined. */
export class Sqlite {
  private readonly pageSize: number;
  private readonly usable: number;
  private readonly inWal: ReadonlyMap<number, number>;
  private readonly pages = new Map<number, Buffer>();
  private readonly schema: Value[][];
  private readonly tables = new Map<string, Table>();
  private readonly indexes = new Map<string, Index>();

  constructor(
    private readonly file: number,
    private readonly wal: number | undefined,
    private readonly mostBytes: number,
  ) {
    const header = Buffer.alloc(100);
    readSync(file, header, 0, header.length, 0);
    if (header.toString("latin1", 0, SQLITE_MAGIC.length) !== SQLITE_MAGIC) throw new Error("it is no SQLite file");
    this.pageSize = header.readUInt16BE(16) === 1 ? 65_536 : header.readUInt16BE(16);
    this.usable = this.pageSize - header.readUInt8(20);
    if (this.usable < 480) throw damaged();
    this.inWal = wal === undefined ? new Map() : committedPages(wal, this.pageSize);
    this.schema = Array.from(this.scan(1), ({ values }) => values);
  }

  has(name: string): boolean {
    return this.schema.some(([type, own]) => type === "table" && own === name);
  }

  *all(name: string): Iterable<Fields> {
    const table = this.table(name);
    for (const { values } of this.scan(table.root)) yield rowOf(table, values);
  }

  *where(name: string, column: string, value: string): Iterable<Fields> {
    const table = this.table(name);
    for (const rowid of this.rowids(name, column, value)) yield rowOf(table, this.row(table.root, rowid));
  }

  count(name: string, column: string, value: string): number {
    return this.rowids(name, column, value).length;
  }

  private rowids(name: string, column: string, value: string): readonly number[] {
    const key = `${name} ${column}`;
    const index = this.indexes.get(key) ?? this.indexOn(name, column);
    this.indexes.set(key, index);
    return index(value);
  }

  /** The file's own, or else one that is made here. One of the file's must hold every row, in the order of its bytes. */
  private indexOn(name: string, column: string): Index {
    const { root, columns, hasCollation } = this.table(name);
    if (!columns.includes(column)) throw new Error(`its table "${name}" has no column "${column}"`);
    for (const [type, , table, page, sql] of hasCollation ? [] : this.schema) {
      if (type !== "index" || table !== name) continue;
      const { items, after } = definitionOf(sql);
      const [first, order = "asc", ...more] = items[0] ?? [];
      if (first !== column || !/^(?:asc|desc)$/i.test(order) || more.length + after.length > 0) continue;
      return (value) => [...this.seek(Number(page), value, order.toLowerCase() === "desc")];
    }
    const made = new Map<unknown, number[]>();
    for (const { rowid, values } of this.scan(root)) {
      const value = values[columns.indexOf(column)];
      if (!made.get(value)?.push(rowid)) made.set(value, [rowid]);
    }
    return (value) => made.get(value) ?? [];
  }

  private table(name: string): Table {
    const known = this.tables.get(name);
    if (known) return known;
    const found = this.schema.find(([type, own]) => type === "table" && own === name);
    if (!found) throw new Error(`it has no table "${name}"`);
    const { items, after } = definitionOf(found[4]);
    if (after.some((word) => /^rowid$/i.test(word))) throw new Error(`its table "${name}" is WITHOUT ROWID`);
    const columns = items.map(([column = ""]) => column);
    const table = {
      root: Number(found[3]),
      columns,
      hasCollation: items.flat().some((word) => /^collate$/i.test(word)),
    };
    this.tables.set(name, table);
    return table;
  }

  private *scan(number: number, visited = new Set<number>()): Iterable<{ rowid: number; values: Value[] }> {
    const { page, type, cells, last } = this.node(number, visited);
    for (const cell of cells) {
      if (type === TABLE_BRANCH) yield* this.scan(page.readUInt32BE(cell), visited);
      else yield { rowid: rowidAt(page, cell, type), values: this.values(page, cell, type) };
    }
    if (type === TABLE_BRANCH) yield* this.scan(last, visited);
  }

  private row(root: number, rowid: number): Value[] {
    for (let [number, depth] = [root, 0]; depth < DEEPEST; depth++) {
      const { page, type, cells, last } = this.node(number);
      const cell = cells[firstAtLeast(cells, (at) => rowidAt(page, at, type) >= rowid)];
      if (type === TABLE_BRANCH) number = cell === undefined ? last : page.readUInt32BE(cell);
      else if (cell !== undefined && rowidAt(page, cell, type) === rowid) return this.values(page, cell, type);
      else break;
    }
    throw damaged();
  }

  /** The rowids of an index's entries whose first column is `key`. Ids are ASCII, which sorts as SQLite sorts it. */
  private *seek(number: number, key: string, isDescending: boolean, visited = new Set<number>()): Iterable<number> {
    const { page, type, cells, last } = this.node(number, visited);
    const from = firstAtLeast(cells, (at) => {
      const own = String(this.values(page, at, type)[0] ?? "");
      return isDescending ? own <= key : own >= key;
    });
    for (const cell of cells.slice(from)) {
      if (type === INDEX_BRANCH) yield* this.seek(page.readUInt32BE(cell), key, isDescending, visited);
      const values = this.values(page, cell, type);
      if (values[0] !== key) return;
      yield Number(values.at(-1));
    }
    if (type === INDEX_BRANCH) yield* this.seek(last, key, isDescending, visited);
  }

  private node(number: number, visited?: Set<number>): Node {
    if (visited?.has(number)) throw damaged();
    visited?.add(number);
    const page = this.page(number);
    const start = number === 1 ? 100 : 0;
    const type = page.readUInt8(start);
    const isBranch = type === INDEX_BRANCH || type === TABLE_BRANCH;
    if (!isBranch && type !== INDEX_LEAF && type !== TABLE_LEAF) throw damaged();
    const cells: number[] = [];
    const pointers = start + (isBranch ? 12 : 8);
    for (let at = 0; at < page.readUInt16BE(start + 3); at++) cells.push(page.readUInt16BE(pointers + 2 * at));
    return { page, type, cells, last: isBranch ? page.readUInt32BE(start + 8) : 0 };
  }

  /** A record's start is in its cell, and the rest in a chain of pages. */
  private values(page: Buffer, cell: number, type: number): Value[] {
    const [size, afterSize] = varint(page, type === INDEX_BRANCH ? cell + 4 : cell);
    const start = type === TABLE_LEAF ? varint(page, afterSize)[1] : afterSize;
    const share = (part: number): number => Math.floor(((this.usable - 12) * part) / 255) - 23;
    const most = type === TABLE_LEAF ? this.usable - 35 : share(64);
    if (size <= most) return valuesIn(page.subarray(start, start + size));

    const fitting = share(32) + ((size - share(32)) % (this.usable - 4));
    const end = start + (fitting <= most ? fitting : share(32));
    const parts = [page.subarray(start, end)];
    if (size > this.mostBytes) return valuesIn(Buffer.concat(parts));
    for (let [next, left] = [page.readUInt32BE(end), size - (end - start)]; left > 0; left -= this.usable - 4) {
      const overflow = this.page(next);
      parts.push(overflow.subarray(4, this.usable));
      next = overflow.readUInt32BE(0);
    }
    return valuesIn(Buffer.concat(parts, size));
  }

  private page(number: number): Buffer {
    let page = this.pages.get(number);
    if (page) return page;
    if (this.pages.size >= CACHED_PAGES) this.pages.clear();
    page = Buffer.allocUnsafe(this.pageSize);
    const inWal = this.inWal.get(number);
    const file = inWal === undefined ? this.file : this.wal;
    const position = inWal ?? (number - 1) * this.pageSize;
    if (file === undefined || position < 0 || readSync(file, page, 0, page.length, position) < page.length)
      throw damaged();
    this.pages.set(number, page);
    return page;
  }
}

function damaged(): Error {
  return new Error("it is damaged");
}

function rowOf({ columns }: Table, values: readonly Value[]): Fields {
  return Object.fromEntries(values.map((value, at) => [columns[at] ?? "", value]));
}

function firstAtLeast(cells: readonly number[], isAtLeast: (cell: number) => boolean): number {
  let [low, high] = [0, cells.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isAtLeast(cells[middle] ?? 0)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function rowidAt(page: Buffer, cell: number, type: number): number {
  return varint(page, type === TABLE_BRANCH ? cell + 4 : varint(page, cell)[1])[0];
}

function varint(bytes: Buffer, start: number): [value: number, end: number] {
  let value = 0;
  for (let at = start; ; at++) {
    const byte = bytes.readUInt8(at);
    if (at === start + 8) return [value * 256 + byte, at + 1];
    value = value * 128 + (byte & 127);
    if (byte < 128) return [value, at + 1];
  }
}

function valuesIn(record: Buffer): Value[] {
  const values: Value[] = [];
  const [headerEnd, first] = varint(record, 0);
  for (let [at, start] = [first, headerEnd]; at < headerEnd;) {
    const [type, next] = varint(record, at);
    const end = start + (NUMBER_BYTES[type] ?? Math.floor((type - 12) / 2));
    values.push(end > record.length ? undefined : valueAt(record, type, start, end));
    [at, start] = [next, end];
  }
  return values;
}

function valueAt(record: Buffer, type: number, start: number, end: number): Value {
  if (type >= 12) return record.toString("utf8", start, end);
  if (type >= 8) return type - 8;
  if (type === 7) return record.readDoubleBE(start);
  if (type === 6) return Number(record.readBigInt64BE(start));
  return type === 0 ? null : record.readIntBE(start, end - start);
}

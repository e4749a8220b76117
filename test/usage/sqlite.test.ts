// The reader is held against SQLite itself.
import { closeSync, openSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { liveDatabase } from "../../src/node/logs/live-database";
import { LoggedProject, openDatabase, OpencodeLog } from "./support";

function readerOf(path, mostBytes = Infinity) {
  const files = [path, `${path}-wal`].map((name) => openSync(name, "r"));
  onTestFinished(() => files.forEach((file) => closeSync(file)));
  return liveDatabase(...files, mostBytes);
}

function notes(pragmas) {
  const path = new LoggedProject().path("notes.db");
  const database = openDatabase(path, pragmas);
  database.exec("CREATE TABLE note (`owner` text DEFAULT 'a,b', size integer, body text, CHECK (size IN (size, 0)))");
  const add = (owner, size, body) => database.run("INSERT INTO note VALUES (?, ?, ?)", [owner, size, body]);
  return { path, database, add };
}

test.each([512, 4096, 65_536])("rows of every size read as SQLite reads them, on pages of %i bytes", (pageSize) => {
  const { path, database, add } = notes(`PRAGMA page_size = ${pageSize}`);
  const sizes = [null, 0, 1, -5, 300, 70_000, 2 ** 31, 2 ** 40, 2 ** 50, 0.5];
  const fill = (from) => {
    database.exec("BEGIN");
    for (let at = from; at < from + 600; at++)
      add(`owner-${at % 17}`, sizes[at % 10], "é€".repeat(at % 99 ? at : at * 40));
    database.exec("COMMIT");
  };
  fill(0);
  database.exec("CREATE INDEX by_owner ON note (owner, size); PRAGMA wal_checkpoint");
  fill(600);
  database.exec("DELETE FROM note WHERE rowid % 7 = 0; UPDATE note SET body = rowid WHERE rowid % 5 = 0");

  const reader = readerOf(path);
  expect(reader.all("note")).toEqual(database.all("SELECT * FROM note"));
  for (const owner of ["owner-0", "owner-16", "owner-9", "nobody"]) {
    const rows = database.all("SELECT * FROM note WHERE owner = ? ORDER BY size, rowid", owner);
    expect(reader.where("note", "owner", owner)).toEqual(rows);
  }
  expect(reader.count("note", "body", "5")).toBe(1);
});

test.each([
  ["comments", "size integer, -- in bytes (or, if it's null, unknown)\n /* a, b */ [owner] text", "(owner)"],
  ["a descending index", 'size integer, "owner" text', "(owner DESC, size)"],
  ["an index that ignores case", "size integer, owner text", "(owner COLLATE NOCASE)"],
  ["a column that ignores case", "size integer, owner text COLLATE NOCASE", "(owner)"],
  ["an index of some rows", "size integer, owner text", "(owner) WHERE (size > 1000)"],
  ["an index of an expression", "size integer, owner text", "(owner || 'x')"],
])("a table with %s gives all its rows", (_, columns, index) => {
  const path = new LoggedProject().path("notes.db");
  const database = openDatabase(path, "PRAGMA page_size = 512");
  database.exec(`CREATE TABLE note (${columns}); CREATE INDEX by_owner ON note ${index};
    WITH RECURSIVE n(at) AS (SELECT 0 UNION ALL SELECT at + 1 FROM n WHERE at < 1999)
    INSERT INTO note SELECT at, substr('aBcD', at % 4 + 1, 1) FROM n`);
  const reader = readerOf(path);
  expect(reader.all("note")).toEqual(database.all("SELECT * FROM note NOT INDEXED"));
  expect([..."aBcDe"].map((owner) => reader.count("note", "owner", owner))).toEqual([500, 500, 500, 500, 0]);
  expect(() => reader.where("note", "author", "a")).toThrow('has no column "author"');
});

test("a checkpoint under an open reader gives no torn answer", () => {
  const { path, database, add } = notes();
  database.exec("CREATE INDEX by_owner ON note (owner)");
  const fill = (body) => {
    for (let at = 0; at < 200; at++) add(`owner-${at % 7}`, at, body.repeat(900));
  };
  fill("a");
  const reader = readerOf(path);
  expect(reader.count("note", "owner", "owner-0")).toBe(29);
  database.exec("PRAGMA wal_checkpoint");
  fill("b");
  expect(reader.where("note", "owner", "owner-6")).toEqual(database.all("SELECT * FROM note WHERE owner = 'owner-6'"));
});

test("a transaction that is half written is left out", () => {
  const { path, add } = notes();
  add("first", 1, "");
  add("second", 2, "x".repeat(20_000));
  truncateSync(`${path}-wal`, statSync(`${path}-wal`).size - 10);
  expect(readerOf(path).all("note")).toEqual([{ owner: "first", size: 1, body: "" }]);
});

test("a value past the limit is not read", () => {
  const { path, add } = notes();
  add("large", 1, "x".repeat(50_000));
  expect(readerOf(path, 10_000).all("note")).toEqual([{ owner: "large", size: 1, body: undefined }]);
});

test("a database that is cut short or overwritten gets a note", async () => {
  const project = new LoggedProject();
  new OpencodeLog(project).session("a", project.root).reply("a", 1000).database.close();
  const path = project.path(OpencodeLog.PATH);
  const whole = readFileSync(path);
  for (const bytes of [whole.subarray(0, 5000), Buffer.from(whole).fill(255, 4096), Buffer.from("no database")]) {
    writeFileSync(path, bytes);
    expect(await project.usage()).toMatchObject({
      code: 0,
      sessions: [],
      notes: [expect.stringMatching(/^Could not read/)],
    });
  }
});

// A database that its client goes on writing. With no lock, a checkpoint can change pages under a query, so each answer
// is held against the file's date and the header of its write-ahead log, and is worked out again if either has changed.
import { fstatSync } from "node:fs";
import type { Database } from "../../agents/logs/format";
import { Sqlite } from "./sqlite";
import { headerOf } from "./sqlite-wal";

const MOST_TRIES = 10;

export function liveDatabase(file: number, wal: number | undefined, mostBytes: number): Database {
  const versionNow = (): string => [fstatSync(file).mtimeMs, wal !== undefined && headerOf(wal).toString("hex")].join();
  let version = versionNow();
  let view: Sqlite | undefined;

  function ask<Answer>(query: (database: Sqlite) => Answer): Answer {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      try {
        const answer = query((view ??= new Sqlite(file, wal, mostBytes)));
        if (versionNow() === version) return answer;
      } catch (error) {
        if (versionNow() === version) throw error;
      }
      [version, view] = [versionNow(), undefined];
    }
    throw new Error("it kept being rewritten while it was read");
  }

  return {
    has: (table) => ask((database) => database.has(table)),
    all: (table) => ask((database) => [...database.all(table)]),
    where: (...query) => ask((database) => [...database.where(...query)]),
    count: (...query) => ask((database) => database.count(...query)),
  };
}

import { expect, test } from "vitest";
import { diskOperations, HIDDEN, IMPORTS } from "../support/disk-operations";
import { reportsFromCli, windowOn } from "./support/session";

const window = windowOn({
  "CLAUDE.md": IMPORTS,
  ".vscode/settings.json": { "files.watcherExclude": { [HIDDEN]: true } },
});

test("the meter equals the CLI after each of a seeded series of operations on disk", async () => {
  const { ui, folder } = window;
  const totals = new Set();
  async function agreesWithCli(message) {
    const [{ total }] = reportsFromCli(folder.path, "--agent", "claude");
    await expect.poll(() => ui.meterTotal(), { message }).toBe(total);
    totals.add(total);
  }
  await agreesWithCli("at the start");
  for (const operation of diskOperations(folder.path, Number(process.env.DISK_SEED ?? 1), 2))
    await agreesWithCli(operation);
  expect(totals.size).toBeGreaterThan(12);
});

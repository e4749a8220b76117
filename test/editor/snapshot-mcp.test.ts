import { expect, test } from "vitest";
import { isRunning, program, snapshotIn, startedIn } from "../mcp/support";
import { reportsFromCli, windowOn } from "./support/session";

const window = windowOn({
  "CLAUDE.md": "# Project\n",
  ".mcp.json": { mcpServers: { stuck: program({ fault: "silent" }) } },
});

test("Snapshot MCP Servers asks first, can be cancelled, names the failures and updates the numbers", async () => {
  const { ui, folder } = window;
  const dialog = ui.page.locator(".monaco-dialog-box");
  const answer = (button: string) => dialog.getByRole("button", { name: button, exact: true }).click();
  await expect.poll(() => ui.meterTotal()).toBeGreaterThan(0);
  const before = await ui.meterTotal();

  await ui.run("Token Budget: Snapshot MCP Servers");
  await answer("Cancel");
  await ui.run("Token Budget: Snapshot MCP Servers");
  await dialog.waitFor();
  expect(startedIn(folder.path)).toEqual([]);
  await answer("Start");
  await expect.poll(() => startedIn(folder.path).filter(isRunning)).toHaveLength(1);
  await ui.page.locator(".notifications-toasts").getByRole("button", { name: "Cancel" }).click();
  await expect.poll(() => startedIn(folder.path).filter(isRunning)).toEqual([]);
  expect(snapshotIn(folder.path)).toBeUndefined();

  const docs = program({ tools: 30 }, "--token", "swordfish");
  folder.write({ ".mcp.json": { mcpServers: { docs, gone: { command: "no-such-program-here" } } } });
  await ui.run("Token Budget: Snapshot MCP Servers");
  await expect
    .poll(() => dialog.innerText())
    .toMatch(/docs \(\.mcp\.json\)\s+starts: .*server\.mjs .* --token \*\*\*\n/);
  await ui.screenshot("snapshot-mcp");
  await answer("Start");
  await expect
    .poll(() => ui.notifications())
    .toEqual([expect.stringMatching(/^gone failed: no-such-program-here was not found.* Measured docs: 30 tools\./)]);
  const [{ total }] = reportsFromCli(folder.path);
  expect(total).toBeGreaterThan(before);
  await expect.poll(() => ui.meterTotal()).toBe(total);
});

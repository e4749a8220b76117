// The packaged extension in a real VS Code, with its tree in view. Times are taken in the page.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findBrowser, provideCodeServer } from "../../scripts/support/programs";
import { startServer } from "../../test/editor/support/server";
import { Workbench } from "../../test/editor/support/workbench";
import { filler } from "../../test/support/workspace";
import { atMost, figure, type Options, type Row } from "../suite";
import { CLI } from "./cli";
import { generatedWorkspace, median, percentile, realWorkspaces, scratchFolder } from "./workspaces";

const FRAME_MS = 16.7;
/** The editor's own start-up goes on for a while after the meter shows. */
const SETTLE_MS = 10_000;

export default async function* editor({ data, rounds }: Options): AsyncIterable<Row> {
  if (!findBrowser() || !provideCodeServer())
    return yield { measure: "The editor", result: "SKIPPED: it needs Chromium and code-server" };
  execFileSync("npm", ["run", "--silent", "package"]);
  const scratch = scratchFolder();
  const workspaces = [...realWorkspaces(scratch, data)].filter(([, path]) => existsSync(join(path, "CLAUDE.md")));
  workspaces.push(["1,000 context files", generatedWorkspace(scratch, { rules: 1000 }).path]);

  for (const [name, path] of workspaces) {
    yield* inWindow(path, async function* (ui, seen) {
      await ui.openFile("CLAUDE.md");
      await sleep(SETTLE_MS);
      const starting = await seen();
      const times = await keystrokes(ui, 20 * rounds);
      const typing = await seen();
      const p95 = percentile(times, 0.95);
      yield {
        measure: `Keystroke to meter, ${name}`,
        result: `median ${figure(median(times))} ms, p95 ${figure(p95)} ms`,
        target: atMost(p95, 150, " ms"),
      };
      for (const [when, { longestHold }] of Object.entries({ starting, typing })) {
        const measure = `Longest hold of the extension host while ${when}, ${name}`;
        yield { measure, result: `${figure(longestHold)} ms`, target: atMost(longestHold, FRAME_MS, " ms") };
      }
    });
  }

  const repository = withTwoBranches(scratch);
  yield* inWindow(repository, async function* (ui, seen) {
    await sleep(SETTLE_MS);
    await seen();
    await sleep(SETTLE_MS);
    const idle = await seen();
    yield {
      measure: "Messages from the worker in 10 idle seconds",
      result: String(idle.messages),
      target: atMost(idle.messages, 0, ""),
    };

    execFileSync("git", ["checkout", "--quiet", "-"], { cwd: repository });
    await sleep(SETTLE_MS);
    const { recounts } = await seen();
    const [{ total }] = JSON.parse(
      String(execFileSync(process.execPath, [CLI, "--format=json", "--agent=claude"], { cwd: repository })),
    ).reports;
    const isRight = (await ui.meterTotal()) === total;
    const target = { text: "at most 6, and the CLI's total", met: recounts <= 6 && isRight };
    yield {
      measure: "Recounts for a branch switch of 5,000 files",
      result: `${recounts}, ending on ${isRight ? "the right" : "a wrong"} total`,
      target,
    };
  });
}

/** A server for each window, so that no earlier extension host is still running. */
async function* inWindow(
  path: string,
  measure: (ui: Workbench, seen: () => Promise<Record<string, number>>) => AsyncIterable<Row>,
): AsyncIterable<Row> {
  const server = await startServer();
  const dist = join(server.extension, "dist");
  copyFileSync(join(import.meta.dirname, "host-probe.cjs"), join(dist, "host-probe.cjs"));
  const manifest = JSON.parse(readFileSync(join(server.extension, "package.json"), "utf8"));
  writeFileSync(join(dist, "probed.cjs"), 'require("./host-probe.cjs"); module.exports = require("./extension.cjs");');
  writeFileSync(join(server.extension, "package.json"), JSON.stringify({ ...manifest, main: "./dist/probed.cjs" }));
  const seen = async (): Promise<Record<string, number>> => {
    rmSync(join(dist, "answer"), { force: true });
    writeFileSync(join(dist, "ask"), "");
    while (!existsSync(join(dist, "answer"))) await sleep(100);
    await sleep(500);
    return JSON.parse(readFileSync(join(dist, "answer"), "utf8"));
  };

  const ui = await Workbench.open(server, path);
  try {
    await ui.statusItem("tokenBudget.meter").click();
    yield* measure(ui, seen);
  } finally {
    await ui.close();
    await server.stop();
  }
}

/** From each key going down to the meter's text changing. Each key adds a token, on the first line, which no cap cuts. */
async function keystrokes(ui: Workbench, count: number): Promise<number[]> {
  await ui.run("Token Budget: Select Agent");
  await ui.asked("Agent for the meter");
  await ui.pick("Claude Code");
  await ui.goToLine(1);
  await ui.page.keyboard.press("End");
  await ui.page.evaluate(`{
    const meter = document.querySelector('.statusbar-item[id$="tokenBudget.meter"]');
    let down, shown = meter.textContent;
    globalThis.times = [];
    addEventListener("keydown", (event) => (down = event.timeStamp), true);
    new MutationObserver(() => {
      if (down && meter.textContent !== shown) times.push(performance.now() - down), (down = undefined);
      shown = meter.textContent;
    }).observe(meter, { subtree: true, childList: true, characterData: true });
  }`);
  for (let typed = 0; typed < count; typed++) {
    await ui.page.keyboard.press(typed % 2 ? "7" : "x");
    // Pauses of every length, so that some keys fall in the work that is done when idle.
    await sleep(200 + ((typed * 137) % 500));
  }
  const times: number[] = await ui.page.evaluate("times");
  if (times.length < count / 2) throw new Error(`Only ${times.length} of ${count} keystrokes moved the meter.`);
  return times;
}

function withTwoBranches(scratch: string): string {
  const folder = generatedWorkspace(scratch, { rules: 20 });
  folder.commit();
  execFileSync("git", ["checkout", "--quiet", "-b", "other"], { cwd: folder.path });
  for (let at = 0; at < 5000; at++) {
    folder.write({ [at % 100 === 0 ? `.claude/rules/new/${at}.md` : `src/${at % 50}/${at}.ts`]: filler(160, at) });
  }
  folder.write({ "CLAUDE.md": filler(12_000, 3) });
  return folder.commit();
}

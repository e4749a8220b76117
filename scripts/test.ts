// `npm test`: the linter, the type checker, and the unit, CLI and editor tests. Its last line sums them up.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { findBrowser, PROJECT, provideCodeServer, run } from "./support/programs";

const RESULTS = join(PROJECT, "test-results/results.json");
const isCi = process.env.CI === "true";
const count = { passed: 0, failed: 0 };

function check(name: string, ...args: string[]): void {
  console.log(`\n== ${name}`);
  count[run("npm", "run", "--silent", ...args) ? "passed" : "failed"]++;
}

function vitest(project: string): void {
  console.log(`\n== ${project} tests`);
  rmSync(RESULTS, { force: true });
  const succeeded = run(
    "npx",
    "vitest",
    "run",
    "--project",
    project,
    "--reporter=default",
    "--reporter=json",
    `--outputFile=${RESULTS}`,
  );
  const { numPassedTests = 0, numFailedTests = 0 } = existsSync(RESULTS)
    ? JSON.parse(readFileSync(RESULTS, "utf8"))
    : {};
  count.passed += numPassedTests;
  // A file that cannot be loaded, or a set-up that throws, fails without any test failing.
  count.failed += succeeded ? 0 : Math.max(1, numFailedTests);
}

check("Linter", "lint");
check("Type checker", "typecheck");
// It fetches a pinned package, and the other checks need no network.
if (isCi) check("Model catalog", "models", "--", "--check");
check("Package", "package");
vitest("unit");

const missing = !findBrowser()
  ? "Chromium (or set CHROMIUM)"
  : !provideCodeServer() && "code-server or micromamba (or set CODE_SERVER)";
if (missing) {
  const rule = "!".repeat(100);
  console.log(`\n${rule}\nTHE EDITOR TESTS WERE SKIPPED. Install ${missing} to run them.\n${rule}`);
  if (isCi) count.failed++;
} else {
  vitest("editor");
}

console.log(`\n${count.passed} passed, ${count.failed} failed`);
process.exitCode = count.failed > 0 ? 1 : 0;

// No test may read or write the real home folder or cache.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const home = realpathSync(mkdtempSync(join(tmpdir(), "token-budget-home-")));
Object.assign(process.env, { HOME: home, USERPROFILE: home, TOKEN_BUDGET_CACHE: join(home, "cache") });
afterAll(() => rmSync(home, { recursive: true, force: true }));

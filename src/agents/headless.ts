// The clients that can be asked for a plan.
import { claudeHeadless } from "./claude/headless";
import { codexHeadless } from "./codex/headless";
import { geminiHeadless } from "./gemini/headless";
import type { Headless } from "./shared/headless";

export const HEADLESS_CLIENTS: readonly Headless[] = [claudeHeadless, codexHeadless, geminiHeadless];

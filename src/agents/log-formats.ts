import { claudeLog } from "./claude/log";
import { clineLog } from "./cline/log";
import { codexLog } from "./codex/log";
import { copilotLog } from "./copilot/log";
import { copilotCliLog } from "./copilot-cli/log";
import { geminiLog } from "./gemini/log";
import type { LogFormat } from "./logs/format";
import { opencodeLog } from "./opencode/log";

/** The agents whose session logs are read. They are apart from the registry because no audit may read a log. */
export const LOG_FORMATS: readonly LogFormat[] = [
  claudeLog,
  codexLog,
  geminiLog,
  opencodeLog,
  copilotCliLog,
  copilotLog,
  clineLog,
];

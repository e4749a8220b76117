#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { run } from "./run";

/** V8 is tuned for programs that live longer. */
const FOR_A_SHORT_RUN = [
  // Inlining takes longer than it saves, and the small hot loops wait their turn behind it.
  "--no-turbo-inlining",
  // Most regular expressions run only a few times, which repays neither tuning nor a second compilation.
  "--no-regexp-peephole-optimization",
  "--regexp-tier-up-ticks=30",
  // Most of what an audit makes stays alive, so each early collection only copies it.
  "--semi-space-growth-factor=8",
];

// V8 complains of a flag that it does not know, so this is only for the versions on which it was measured. It comes after
// the imports, since Node's own bytecode is refused once a flag has changed.
if (parseInt(process.versions.node) <= 22) setFlagsFromString(FOR_A_SHORT_RUN.join(" "));
// Only once all is written: a slow pipe would lose the rest. Exiting then spares Node taking its heap apart.
process.once("beforeExit", () => process.exit());
void run(process).then((exitCode) => (process.exitCode ??= exitCode));

#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { run } from "./run";

// A run ends too soon for inlining to pay: V8 spends longer on it than it saves, and the small hot loops wait their turn.
// V8 complains of a flag that it does not know, so this is only for the versions on which it was measured. It comes after
// the imports, since Node's own bytecode is refused once a flag has changed.
if (parseInt(process.versions.node) <= 22) setFlagsFromString("--no-turbo-inlining");
// Only once all is written: a slow pipe would lose the rest. Exiting then spares Node taking its heap apart.
process.once("beforeExit", () => process.exit());
void run(process).then((exitCode) => (process.exitCode ??= exitCode));

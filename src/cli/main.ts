#!/usr/bin/env node
import { run } from "./run";

// Setting the code, where `process.exit` would drop what a slow pipe has not taken yet.
void run(process).then((exitCode) => (process.exitCode ??= exitCode));

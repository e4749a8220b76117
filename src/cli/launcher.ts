#!/usr/bin/env node
import { join } from "node:path";
import { runPrecompiled } from "./precompiled";

runPrecompiled(join(__dirname, "cli-main.cjs"));

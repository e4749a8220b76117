#!/usr/bin/env node
import { parseArgs } from "node:util";
import { sentText } from "../core/agents/entry";
import { resultOf, runAudit } from "../core/report/audit";
import { corePath } from "../node/disk";
import { thisMachine } from "../node/machine";

const options = { agent: { type: "string" }, model: { type: "string" }, user: { type: "boolean" } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });

void runAudit(thisMachine(), { cwd: corePath(process.cwd()), ...values }).then((audit) => {
  const texts = audit.measurements.map(({ project, personal }) => sentText((personal ?? project).entries));
  process.stdout.write(positionals[0] === "show" ? texts.join("") : `${JSON.stringify(resultOf(audit), null, 2)}\n`);
});

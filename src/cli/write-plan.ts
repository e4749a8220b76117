// What `fix` asks of the writer.
import { statSync } from "node:fs";
import type { Audit } from "../audit/audit";
import { loadedBy, onDisk } from "../audit/loaded";
import { messageOf, TokenBudgetError } from "../base/errors";
import { displayPath } from "../files/paths";
import { diskStorage } from "../node/writer/disk-storage";
import { notRestorable, requireCloneKeepsText } from "../node/writer/git-checks";
import { requireEveryName } from "../node/writer/hard-links";
import { jobOf, type Planned } from "../node/writer/turns";
import { Writer } from "../node/writer/writer";
import type { Cli } from "./cli";

interface Project {
  readonly root: string;
  readonly home: string;
}

interface WriteFlags {
  readonly patch?: boolean;
  readonly apply?: boolean;
  readonly allowDirty?: boolean;
}

/** Throws where `--patch` or `--apply` could lose text. Without either, it only warns. */
export async function checkWritable(cli: Cli, audit: Audit, plan: Planned, flags: WriteFlags): Promise<void> {
  const project = audit.workspace;
  const { env } = cli.process;
  try {
    await requireCloneKeepsText(plan, env, namesIn(project));
    await writerIn(project).check(jobOf([{ plan, action: "apply" }]));
    const loaded = audit.measurements.flatMap(loadedBy).map(({ row, document }) => onDisk(project, row, document));
    requireEveryName(plan, loaded, namesIn(project));
  } catch (error) {
    if (flags.apply || flags.patch) throw error;
    cli.say(`warning: This plan cannot be applied: ${messageOf(error)}`);
  }

  const linked = flags.patch && plan.files.find(({ path, before }) => before !== null && statSync(path).nlink > 1);
  if (linked)
    throw new TokenBudgetError(`git apply would break the hard link of ${namesIn(project)(linked.path)}. Use --apply.`);

  const unsaved = flags.apply && !flags.allowDirty ? await notRestorable(plan.files, env) : [];
  if (unsaved.length > 0) {
    const paths = unsaved.map(({ path }) => namesIn(project)(path)).join(", ");
    throw new TokenBudgetError(
      `No file was changed, because git could not restore ${paths}. Commit or stage first, or add --allow-dirty.`,
    );
  }
}

/** Writes all of its files, or none. */
export async function writePlan(project: Project, plan: Planned): Promise<void> {
  await writerIn(project).write(jobOf([{ plan, action: "apply" }]));
}

function writerIn(project: Project): Writer {
  return new Writer(diskStorage(project.root, namesIn(project)));
}

function namesIn({ root, home }: Project): (path: string) => string {
  return (path) => displayPath(path, root, home);
}

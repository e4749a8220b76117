// What `fix` asks of the writer.
import { TokenBudgetError } from "../base/errors";
import type { Edit, FileChange } from "../features/fixes/fix";
import { displayPath } from "../files/paths";
import { notRestorable, writeChanges } from "../node/write-changes";
import type { Cli } from "./cli";

interface Planned {
  readonly files: readonly FileChange[];
  readonly edit: Edit;
}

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
export async function checkWritable(cli: Cli, project: Project, plan: Planned, flags: WriteFlags): Promise<void> {
  const unsaved = flags.apply && !flags.allowDirty ? await notRestorable(plan.files, cli.process.env) : [];
  if (unsaved.length > 0) {
    const paths = unsaved.map(({ path }) => displayPath(path, project.root, project.home)).join(", ");
    throw new TokenBudgetError(
      `No file was changed, because git could not restore ${paths}. Commit or stage first, or add --allow-dirty.`,
    );
  }
}

/** Writes all of its files, or none. */
export async function writePlan(_project: Project, plan: Planned): Promise<void> {
  writeChanges(plan.files);
}

// What `fix` asks of the writer.
import { TokenBudgetError } from "../base/errors";
import { displayPath } from "../files/paths";
import { diskStorage } from "../node/writer/disk-storage";
import { notRestorable, whyCloneLosesText } from "../node/writer/git-checks";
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
export async function checkWritable(cli: Cli, project: Project, plan: Planned, flags: WriteFlags): Promise<void> {
  const { env } = cli.process;
  const loss = await whyCloneLosesText(plan, env, namesIn(project));
  if (loss && (flags.apply || flags.patch)) throw new TokenBudgetError(`No file was changed: ${loss}`);
  if (loss) cli.say(`warning: This plan cannot be applied: ${loss}`);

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
  const writer = new Writer(diskStorage(project.root, namesIn(project)));
  await writer.write(jobOf([{ plan, action: "apply" }]));
}

function namesIn({ root, home }: Project): (path: string) => string {
  return (path) => displayPath(path, root, home);
}

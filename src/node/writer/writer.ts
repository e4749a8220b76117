// The one place where plans are written, undone and redone, for the CLI and the editor. The new copy of a text is on
// disk before the old one goes. Nothing is remembered about a file: each call reads the disk, checks, and then writes.
import { messageOf, TokenBudgetError } from "../../base/errors";
import { foldersDownTo, parentOf } from "../../files/paths";
import { inSafeOrder, linesOnlyIn, movesAmong, bareWords, type Write } from "./moves";
import { isSameText, type Job, type Target, type Twin } from "./turns";

/** A write has reached the disk when it resolves. */
export interface Storage {
  /** As a message gives it. */
  nameOf(path: string): string;
  /** The same for every name of one file or folder. Undefined where there is none. */
  identityOf(path: string): Promise<string | undefined>;
  /** Null where there is no file. */
  read(path: string): Promise<string | null>;
  requireWritable(path: string): Promise<void>;
  /** Makes its folders, and fails if the file exists. Nobody may read it who may not read all of `sources`. */
  create(path: string, text: string, sources: readonly string[]): Promise<void>;
  replace(path: string, text: string): Promise<void>;
  remove(path: string): Promise<void>;
  removeIfEmpty(folder: string): Promise<void>;
  /** Keeps out other writers of this project. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result>;
}

/** Thrown by a `Storage` that cannot write a file yet. What has been written stays, and a later call can finish. */
export class Postponed extends Error {}

interface Found extends Write {
  readonly identity: string;
  /** What the plan takes it to hold afterwards. */
  readonly promised: string | null;
}

export class Writer {
  private readonly madeFolders = new Set<string>();

  constructor(private readonly storage: Storage) {}

  /** Writes all of the files or none. Gives those that have been edited since, and that it left alone. */
  write(job: Job): Promise<string[]> {
    return this.storage.exclusively(async () => {
      const { files, writes } = await this.check(job);
      for (const { path, from } of writes)
        if (from !== null) await this.explained(path, () => this.storage.requireWritable(path));
      await this.carryOut(writes);
      return files.flatMap(({ path, to, promised }) => (to === promised ? [] : path));
    });
  }

  /** Only reads. Throws where the job would lose text, or overwrite somebody's later work. */
  async check({ targets, twins }: Job): Promise<{ files: Found[]; writes: Found[] }> {
    const files = await Promise.all(targets.map((target) => this.find(target)));
    const writes = this.oneForEachFile(files);
    this.requireNoLoss(writes, files);
    for (const twin of twins) await this.requireTwin(twin, files);
    return { files, writes };
  }

  private async find({ path, text, known, mayDiffer, isInEditor }: Target): Promise<Found> {
    const from = await this.explained(path, () => this.storage.read(path));
    const isKnown = known.some((one) => isSameText(one, from));
    if (!isKnown && !mayDiffer) throw refusal(`${this.storage.nameOf(path)} has changed since the fix was made`);
    const identity = (await this.storage.identityOf(path)) ?? path;
    return { path, identity, from, to: isKnown ? text : from, promised: text, isInEditor };
  }

  /** Hard links are several names of one file. */
  private oneForEachFile(files: readonly Found[]): Found[] {
    return files.filter((file) => {
      const first = files.find(({ identity }) => identity === file.identity) ?? file;
      if (!isSameText(first.to, file.to)) throw this.linkRefusal(first, file);
      return first === file && !isSameText(file.from, file.to);
    });
  }

  /** A line that was to move into a file that is left alone must be on disk all the same. */
  private requireNoLoss(writes: readonly Found[], files: readonly Found[]): void {
    for (const { path, promised } of files.filter((file) => file.to !== file.promised)) {
      const [expected, afterwards] = [bareWords(promised ?? ""), wordsAfterwards(files)];
      const leaving = writes.flatMap(({ from, to }) => linesOnlyIn(from, to));
      if (leaving.some((line) => expected.includes(line) && !afterwards.includes(line))) throw this.lossRefusal(path);
    }
  }

  /** A duplicate may be part of a line, so all that the plan saw in its twin has to be on disk afterwards. */
  private async requireTwin({ path, text }: Twin, files: readonly Found[]): Promise<void> {
    const twin = await this.find({ path, text, original: text, known: [], mayDiffer: true });
    const written = files.find(({ identity }) => identity === twin.identity);
    const missing = linesOnlyIn(text, (written ?? twin).to);
    const afterwards = missing.length > 0 ? wordsAfterwards(written ? files : [twin, ...files]) : "";
    if (missing.every((line) => afterwards.includes(line))) return;
    throw written && written.path !== path ? this.linkRefusal(written, twin) : this.lossRefusal(path);
  }

  private async carryOut(writes: readonly Write[]): Promise<void> {
    const moves = movesAmong(writes);
    const done: Write[] = [];
    for (const write of inSafeOrder(writes)) {
      const sources = moves.flatMap(({ source, destination }) => (destination.path === write.path ? source.path : []));
      try {
        await this.put(write, sources);
        done.push(write);
      } catch (error) {
        if (error instanceof Postponed) throw error;
        const outcome = await this.takeBack(done, write).then(
          () => "No file was changed.",
          () => "Some files were changed, so text may be in two of them.",
        );
        throw new TokenBudgetError(
          `Could not write ${this.storage.nameOf(write.path)}: ${messageOf(error)}. ${outcome}`,
        );
      }
    }
  }

  /** Backwards, which is as safe as forwards. It stops at the first file that is not as this call left it. */
  private async takeBack(done: readonly Write[], failed: Write): Promise<void> {
    if (failed.from === null) await this.removeFolders(failed.path);
    else if (done.length > 0) await this.requireText(failed.path, failed.from);
    for (const { path, from, to } of done.toReversed()) await this.put({ path, from: to, to: from }, []);
  }

  private async put({ path, from, to, isInEditor }: Write, sources: readonly string[]): Promise<void> {
    // Auto-save may have been quicker.
    if (isInEditor && isSameText(await this.storage.read(path), to)) return;
    await this.requireText(path, from);
    if (to === null) {
      await this.storage.remove(path);
      await this.removeFolders(path);
    } else if (from === null) {
      for (const folder of foldersDownTo(parentOf(path)).toReversed()) {
        if ((await this.storage.identityOf(folder)) !== undefined) break;
        this.madeFolders.add(folder);
      }
      await this.storage.create(path, to, sources);
    } else {
      await this.storage.replace(path, to);
    }
  }

  private async requireText(path: string, text: string | null): Promise<void> {
    if (!isSameText(await this.storage.read(path), text)) throw new Error("it has just been changed");
  }

  private async removeFolders(file: string): Promise<void> {
    for (let folder = parentOf(file); this.madeFolders.has(folder); folder = parentOf(folder))
      await this.storage.removeIfEmpty(folder);
  }

  private lossRefusal(path: string): TokenBudgetError {
    return refusal(`The fix relies on text that the saved ${this.storage.nameOf(path)} does not have`);
  }

  private linkRefusal(a: Found, b: Found): TokenBudgetError {
    const names = `${this.storage.nameOf(a.path)} and ${this.storage.nameOf(b.path)}`;
    return new TokenBudgetError(
      `${names} are hard links to one file, and the fix needs them to differ. Make one a symbolic link to the other, and try again. No file was changed.`,
    );
  }

  private explained<Result>(path: string, action: () => Promise<Result>): Promise<Result> {
    return action().catch((error: unknown) => {
      throw refusal(`Could not write ${this.storage.nameOf(path)}: ${messageOf(error)}`);
    });
  }
}

function wordsAfterwards(files: readonly Found[]): string {
  return files.map(({ to }) => bareWords(to ?? "")).join("\n");
}

function refusal(reason: string): TokenBudgetError {
  return new TokenBudgetError(`${reason}. No file was changed.`);
}

import { withBom } from "../../files/change";
import type { Edit, FileChange } from "../../files/change";

/** What the writer needs of a plan, a quick fix or a switch. */
export interface Planned {
  readonly files: readonly FileChange[];
  readonly edit: Pick<Edit, "reliesOn">;
}

export interface Turn {
  readonly plan: Planned;
  readonly action: "apply" | "undo" | "redo";
}

/** What one file is to become. Null stands for no file. */
export interface Target {
  readonly path: string;
  readonly text: string | null;
  /** What it was before the turns. */
  readonly original: string | null;
  /** The texts that the turns take it through. Any other is somebody's later work. */
  readonly known: readonly (string | null)[];
  /** Whether the rest can go ahead once it has been edited, as for a file that the plan made. It is then left alone. */
  readonly mayDiffer: boolean;
  readonly isInEditor?: boolean;
}

/** A file that is left alone, and that keeps text which a target loses. */
export type Twin = NonNullable<Edit["reliesOn"]>[number];

export interface Job {
  readonly targets: readonly Target[];
  readonly twins: readonly Twin[];
}

/** Several turns as one, since keys undo and redo faster than files are written. */
export function jobOf(turns: readonly Turn[]): Job {
  const targets = new Map<string, Target>();
  for (const { plan, action } of turns) {
    for (const file of plan.files) {
      const { path } = file;
      const [before, after] = [file.before === null ? null : withBom(file, file.before), withBom(file, file.after)];
      const [from, text] = action === "undo" ? [after, before] : [before, after];
      const earlier = targets.get(path);
      const { original = from, known: passed = [from] } = earlier ?? {};
      // Where two turns do not meet, the file was edited between them, and none of their texts is safe to go by.
      const known = passed.length > 0 && isSameText(passed.at(-1) ?? null, from) ? [...passed, text] : [];
      const mayDiffer = action !== "apply" && before === null && known.length > 0;
      targets.set(path, { path, text, original, known, mayDiffer });
    }
  }
  const lastActions = new Map(turns.map(({ plan, action }) => [plan, action]));
  const twins = [...lastActions].flatMap(([plan, action]) => (action === "undo" ? [] : (plan.edit.reliesOn ?? [])));
  return { targets: [...targets.values()], twins };
}

/** An editor hides a file's BOM, and gives all of its lines the same ending. */
export function isSameText(a: string | null, b: string | null): boolean {
  const plain = (text: string | null): string | undefined => text?.replace(/^\ufeff|\r/g, "");
  return a === b || plain(a) === plain(b);
}

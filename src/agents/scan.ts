import { messageOf, TokenBudgetError } from "../base/errors";
import { LIMITS, type Child } from "../files/files";
import { lfsObjectIn } from "../files/git-lfs";
import { childOf, displayPath } from "../files/paths";
import type { Found } from "../files/resolve";
import type { View } from "../files/views";
import type { Model } from "../models/model";
import { documentOf, lineAt, type Document } from "../base/text/document";
import { invisibleFaultOf } from "../base/text/frontmatter";
import { grouped } from "../base/text/numbers";
import type { Repair } from "../base/text/repair";

/** Where one pass takes the agent to be running. */
export interface Environment extends View {
  /** The git root, else the opened folder. */
  readonly root: string;
  readonly hasGit: boolean;
  /** The folder that the agent starts in. */
  readonly cwd: string;
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly platform: string;
  /** In epoch milliseconds. An agent never reads the clock itself. */
  readonly time?: number;
  /** The `User` folder of the editor that this runs in. */
  readonly editorUserFolder?: string;
  /** False in the pass that sees only the project. There is no trust record then: take the project as trusted. */
  readonly isPersonal: boolean;
  /** The plugins were installed a moment ago, which fetches all that they depend on. */
  readonly hasJustInstalled?: boolean;
  readonly model: Model;
  /** For an agent that has modes. */
  readonly mode?: string;
  readonly count: (text: string) => number;
  /**
   * The paths under the root that have one of the agent's `nestedNames`. A quick search may stop early, so anything
   * that is counted has to ask for a complete one.
   */
  readonly search: (name: string, effort?: "quick" | "complete") => readonly string[];
  /** Runs a loader as a step of the memo, in a scan of its own. */
  readonly asStep?: <Args extends StepArguments, Value>(
    load: Loader<Args, Value>,
    args: Args,
  ) => { readonly scan: Scan; readonly value: Value };
}

/** An object among them must be the very same one each time. */
type StepArguments = readonly unknown[];

/** A function of its module, which uses nothing but its arguments. */
type Loader<Args extends StepArguments, Value> = (scan: Scan, ...args: Args) => Value;

/** Something to tell the user about a file. It becomes a finding. */
export interface Note {
  readonly code:
    | "unreadable"
    | "truncated"
    | "truncated-in-subfolder"
    | "skill-dropped"
    | "broken-import"
    | "not-loaded"
    | "misread";
  readonly path: string;
  readonly line?: number;
  readonly message: string;
  readonly name?: string;
  readonly tokens?: number;
  readonly repair?: Repair;
  /** Its paths are as `display` gives them. */
  readonly move?: { readonly from: string; readonly to: string };
  /** The note is dropped if the agent gets the file at this real path in another way. */
  readonly unlessLoaded?: string;
  /** For what no config may let pass. */
  readonly severity?: "error";
  /** For a path that matches nothing and for settings that are broken: what was meant to load is not known. */
  readonly failsStrict?: true;
}

/** Something that the project has its agent load, and that no checkout holds. */
export interface Unseen {
  readonly kind: "plugin" | "import" | "file" | "link" | "hook" | "submodule" | "instructions";
  /** Where it is asked for. */
  readonly path: string;
  readonly line?: number;
  readonly name: string;
  /** What says where its text comes from: a path, or a command. Default: `name`. */
  readonly sources?: readonly string[];
}

export interface Listed {
  readonly name: string;
  readonly path: string;
  /** After links. */
  readonly found: Found;
}

const MISREAD = {
  "utf-16": "is saved as UTF-16. Agents read it as UTF-8 and get garbage. Save it as UTF-8.",
  "damaged utf-8": "has bytes that are not valid UTF-8, and agents read each as \ufffd. Retype those characters.",
  "windows-1252":
    "is not valid UTF-8, so agents lose its accented letters. It looks like Windows-1252. Save it as UTF-8.",
  binary: "is not text, so agents get garbage from it.",
};

/** One agent's pass over the files. Nothing here throws: what cannot be read becomes a note. */
export class Scan {
  readonly root: string;
  readonly cwd: string;
  readonly home: string;
  readonly notes: Note[] = [];
  readonly unseen: Unseen[] = [];
  private readonly filesRead = new Set<string>();
  private filesReadInSteps = 0;
  private bytesRead = 0;
  private isPastLimit = false;

  constructor(readonly at: Environment) {
    ({ root: this.root, cwd: this.cwd, home: this.home } = at);
  }

  /** As a report gives it: relative to the root, or from `~`. */
  display(path: string): string {
    return displayPath(path, this.root, this.home);
  }

  note(note: Note): void {
    this.notes.push(note);
  }

  /** It is no finding of an audit, but `diff` names each that a change adds. */
  cannotSee(unseen: Unseen): void {
    if (!this.at.isPersonal) this.unseen.push(unseen);
  }

  /** For a part of the load that can be large: it gives the very same value until a file that it read changes. */
  remembered<Args extends StepArguments, Value>(load: Loader<Args, Value>, ...args: Args): Value {
    if (!this.at.asStep) return load(this, ...args);
    const { scan, value } = this.at.asStep(load, args);
    for (const note of scan.notes) this.note(note);
    for (const unseen of scan.unseen) this.cannotSee(unseen);
    this.isPastLimit ||= scan.isPastLimit;
    this.filesReadInSteps += scan.filesRead.size;
    this.countRead(this.cwd, scan.bytesRead);
    return value;
  }

  /** What is at `path`, after links. */
  find(path: string, danglingCode: Note["code"] = "not-loaded"): Found | undefined {
    const found = this.attempt(path, () => this.at.resolve(path));
    if (!found || found.realPath !== undefined) return found;
    const where = this.at.isPersonal ? "does not exist" : "is not in the project";
    const message = `${this.display(path)} is a link to ${found.stat.target}, which ${where}. Fix or remove the link.`;
    this.note({ code: danglingCode, path, message });
    this.cannotSee({ kind: "link", path, name: this.display(path), sources: [this.display(path), found.stat.target] });
    return undefined;
  }

  /** A folder's files and folders, by name. Empty when it is not a folder. */
  list(folder: string, isRequired?: (path: string) => boolean): Listed[] {
    const listed: Listed[] = [];
    for (const name of this.names(folder)) {
      const path = childOf(folder, name);
      const found = this.find(path, isRequired?.(path) ? "unreadable" : "not-loaded");
      if (found) listed.push({ name, path, found });
    }
    return listed;
  }

  /** The names in a folder, sorted. Cheaper than `list`, since it looks at none of them. */
  names(folder: string): string[] {
    return this.children(folder)
      .map(({ name }) => name)
      .sort();
  }

  /** What is in a folder, in no set order and with links not followed. */
  children(folder: string): readonly Child[] {
    const found = this.find(folder);
    if (found?.stat.kind !== "folder") return [];
    return this.attempt(folder, () => this.at.files.list(found.realPath)) ?? [];
  }

  /** Reads as agents do, as UTF-8. Undefined when there is no such file. */
  read(path: string): Document | undefined {
    const document = this.readAs("utf-8", path);
    if (document && document.encoding !== "utf-8") {
      this.note({ code: "misread", path, message: `${this.display(path)} ${MISREAD[document.encoding]}` });
    }
    const fault = document && invisibleFaultOf(document);
    if (fault) {
      const message = `Agents misread the frontmatter of ${this.display(path)}: ${fault.why}.`;
      this.note({ code: "misread", path, line: lineAt(document, fault.offset), message });
    }
    return document;
  }

  /** Reads in the encoding that the file was saved in. */
  readAsSaved(path: string): Document | undefined {
    return this.readAs("saved", path);
  }

  /** Notes a limit of the whole report, once. Nothing more is read after that. */
  passLimit(path: string, limit: string): void {
    if (!this.isPastLimit) this.unreadable(path, `it is past the limit of ${limit}. Name fewer files, or exclude some`);
    this.isPastLimit = true;
  }

  unreadable(path: string, why: string, severity?: Note["severity"]): void {
    this.note({ code: "unreadable", path, message: `${this.display(path)} is not counted: ${why}.`, severity });
  }

  private readAs(as: "utf-8" | "saved", path: string): Document | undefined {
    const found = this.find(path);
    if (!found || found.stat.kind === "folder" || !this.admits(path, found)) return undefined;
    const content = this.attempt(path, () => this.at.content(found.realPath, as));
    if (!content || !lfsObjectIn(content.text)) return content && documentOf(content, path, found.realPath);
    this.unreadable(path, 'it is a Git LFS pointer, not the text. Run "git lfs pull"');
    return undefined;
  }

  private admits(path: string, { realPath, stat }: Found): boolean {
    if (stat.kind !== "file") {
      this.unreadable(path, "it is a pipe, a socket or a device. Replace it with a file");
      return false;
    }
    if (stat.size > LIMITS.fileBytes) {
      this.unreadable(path, `its ${grouped(stat.size)} bytes are past the limit of 16 MiB a file. Split or exclude it`);
      return false;
    }
    this.filesRead.add(realPath);
    this.countRead(path, stat.size);
    return !this.isPastLimit;
  }

  private countRead(path: string, bytes: number): void {
    this.bytesRead += bytes;
    if (this.bytesRead > LIMITS.bytesPerReport) this.passLimit(path, "128 MiB of text a report");
    if (this.filesRead.size + this.filesReadInSteps > LIMITS.filesPerReport)
      this.passLimit(path, "20,000 files a report");
  }

  private attempt<Result>(path: string, action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      this.unreadable(path, messageOf(error), error instanceof TokenBudgetError ? "error" : undefined);
      return undefined;
    }
  }
}

import { Analysis } from "../../analysis";
import type { Audit } from "../../audit/audit";
import { Choices } from "../../config/choices";
import { parseSettings } from "../../config/parse";
import { Buffers } from "./buffers";
import { withRealPaths } from "./changes";
import type { FolderSource, Unwatched } from "./folder-source";
import type { Latest } from "./latest";
import { failureOf, numbersOf } from "./outcome";
import type { EditorState, Failure, MeasureRequest, Outcome } from "./protocol";
import { BackgroundSearch } from "./search";

/** One workspace folder's `Analysis`, kept in step with the editor. */
export class LiveFolder {
  /** Absent until an audit has succeeded. */
  latest?: Latest;
  private readonly analysis: Analysis;
  private readonly buffers: Buffers;
  private readonly unwatched: Unwatched;
  private readonly search: BackgroundSearch;
  private failure?: Failure;
  private request = "";
  private told?: Audit;

  constructor(
    private readonly source: FolderSource,
    onSearching: (isRunning: boolean) => void,
  ) {
    const { machine, watcher, cwd, isLocal, unsavedText } = source;
    this.unwatched = (look) => (watcher ? watcher.unwatched(look) : look());
    this.buffers = new Buffers(machine.files, unsavedText);
    this.search = new BackgroundSearch(machine.files, this.unwatched, onSearching);
    this.analysis = new Analysis({ ...machine, files: this.buffers }, { cwd, user: isLocal, needsProjectFiles: true });
  }

  /** Takes in what has changed, and measures what depends on it. */
  update({ request, unsaved, changes }: EditorState): void {
    const { analysis, buffers, search, source, unwatched } = this;
    const realChanges = unwatched(() => withRealPaths(source.machine.files, changes, request.path, source.cwd));
    for (const { path } of realChanges) source.watcher?.renew(path);
    analysis.changed([...realChanges.map(({ path }) => path), ...buffers.update(unsaved)]);
    search.notice(realChanges);
    try {
      this.setOptions(request);
      const audit = analysis.measure();
      const choices = new Choices(audit.workspace, analysis.options);
      this.latest = { analysis, audit, choices, isLocal: source.isLocal, search, unwatched };
      this.failure = undefined;
      if (audit.isSearchPartial || search.result.isComplete) search.cover(audit.workspace.root);
    } catch (error) {
      this.failure = failureOf(error, analysis);
    }
  }

  /** Undefined when the numbers are still those of the last outcome. */
  outcome(): Outcome | undefined {
    const { failure } = this;
    const audit = failure ? undefined : this.latest?.audit;
    if (audit && audit === this.told) return undefined;
    this.told = audit;
    return { numbers: audit && numbersOf(audit), failure };
  }

  close(): void {
    this.search.stop();
    this.source.watcher?.close();
  }

  /** Every step depends on the options, so they are set only when they differ. */
  private setOptions(request: MeasureRequest): void {
    const { analysis, search } = this;
    if (this.request === JSON.stringify(request) && analysis.options.searched === search.result) return;
    const { settings, pickedModels, startFolder, extraAgents } = request;
    const searched = search.result;
    analysis.setOptions({ settings: parseSettings(settings), pickedModels, startFolder, extraAgents, searched });
    this.request = JSON.stringify(request);
  }
}

import type { VNode } from "preact";
import { printable } from "../../base/text/printable";
import { outOfDate } from "../../vscode/host/text/budget-status";
import { run, send } from "../editor";
import { CommandButton } from "../parts/command-button";
import { Status } from "../parts/status";
import type { Measured } from "../../vscode/dashboard-protocol";

export function Header({ view }: { view: Measured }): VNode {
  const { report, folder, folders } = view;
  return (
    <header>
      <h1>
        <button type="button" title="Select Agent" aria-haspopup="dialog" onClick={() => run("selectAgent")}>
          {report.name}
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d="m4 6 4 4 4-4" />
          </svg>
        </button>
      </h1>
      <div class="actions" role="group" aria-label="What is measured">
        {folders.length > 1 && (
          <label class="chip">
            <span class="quiet">Folder</span>
            <select
              value={folder}
              onChange={({ currentTarget }) => send({ type: "showFolder", folder: currentTarget.value })}
            >
              {folders.map(({ id, name }) => (
                <option key={id} value={id}>
                  {printable(name)}
                </option>
              ))}
            </select>
          </label>
        )}
        <CommandButton look="chip" command="selectModel">
          <span class="quiet">Model</span> <span>{printable(report.model)}</span>
        </CommandButton>
        <CommandButton look="chip" command="selectStartFolder">
          <span class="quiet">Starts in</span> <span>{report.cwd === "." ? "the root" : printable(report.cwd)}</span>
        </CommandButton>
      </div>
    </header>
  );
}

export function OutOfDate({ failure }: { failure: string }): VNode {
  return (
    <div class="stale" role="alert">
      <Status status="near">{outOfDate(failure)}</Status>
      <CommandButton look="link" command="openConfig">
        Open Config
      </CommandButton>
      <CommandButton look="link" command="refresh">
        Refresh
      </CommandButton>
    </div>
  );
}

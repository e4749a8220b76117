import type { VNode } from "preact";
import { printable } from "../../extension/text/escape";
import { evidenceOf } from "../../extension/text/labels";
import { send } from "../editor";
import { CommandButton } from "../parts/command-button";
import { Status } from "../parts/status";
import type { Measured } from "../protocol";

export function Header({ view }: { view: Measured }): VNode {
  const { report, folder, folders, failure } = view;
  return (
    <header>
      <div class="titles">
        <h1>{report.name}</h1>
        <p class="quiet">
          Counter: <span title={report.counter.label}>{report.counter.kind}</span>
          {report.counter.kind === "estimate" && " (~)"}. {evidenceOf(report)}
        </p>
      </div>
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
        <CommandButton look="chip" command="selectAgent">
          <span class="quiet">Agent</span> <span>{report.name}</span>
        </CommandButton>
        <CommandButton look="chip" command="selectModel">
          <span class="quiet">Model</span> <span>{printable(report.model)}</span>
        </CommandButton>
        <CommandButton look="chip" command="selectStartFolder">
          <span class="quiet">Starts in</span> <span>{report.cwd === "." ? "the root" : printable(report.cwd)}</span>
        </CommandButton>
      </div>
      {failure !== undefined && (
        <div class="stale" role="alert">
          <Status status="near">These numbers are stale. {failure}</Status>
          <CommandButton look="link" command="openConfig">
            Open Config
          </CommandButton>
          <CommandButton look="link" command="refresh">
            Refresh
          </CommandButton>
        </div>
      )}
    </header>
  );
}

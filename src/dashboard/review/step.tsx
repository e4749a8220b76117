import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Field, StepRow } from "../../vscode/review-protocol";
import { send } from "./editor";

const MEANINGS = {
  safe: "It takes no instruction away.",
  unsafe: "It moves text that may be an instruction. The agent then reads it only when it has a reason to.",
  lossy: "It rewrites or deletes text.",
};

export function Step({ row, step }: { row: StepRow; step: number }): JSX.Element {
  const { title, isTicked, safety, saving, source, why, lostText, newText, fault, isChanged, fields } = row;
  return (
    <li class={isTicked ? "step" : "step unticked"} aria-label={title}>
      <label class="title">
        <input
          type="checkbox"
          checked={isTicked}
          onChange={({ currentTarget }) => send({ type: "tick", step, isTicked: currentTarget.checked })}
        />
        <span>{title}</span>
      </label>
      <p class="facts">
        <span class={`safety ${safety}`} title={MEANINGS[safety]}>
          {safety}
        </span>{" "}
        <span>{saving}</span>{" "}
        <button class="link" onClick={() => send({ type: "open", step })}>
          {source}
        </button>
      </p>
      {why && <p class="quiet">{why}</p>}
      {isChanged && <p class="changed">Its text has changed since the plan was made.</p>}
      {lostText && <Words kind="lost" caption="These words would go" text={lostText} />}
      {newText && <Words kind="new" caption="In their place" text={newText} />}
      {fields.length > 0 && (
        <details>
          <summary>Edit</summary>
          {fields.map((field) => (
            <Input key={field.key} field={field} step={step} />
          ))}
        </details>
      )}
      {fault && (
        <p class="complaint" role="alert">
          {fault}
        </p>
      )}
    </li>
  );
}

function Words({ kind, caption, text }: { kind: string; caption: string; text: string }) {
  return (
    <figure class={kind}>
      <figcaption class="quiet">{caption}</figcaption>
      <pre tabIndex={0}>{text}</pre>
    </figure>
  );
}

/** It keeps its own text, so that a redraw takes away nothing that is being typed. Enter or leaving it sends that. */
function Input({ field: { key, label, value }, step }: { field: Field; step: number }) {
  const [typed, setTyped] = useState(value);
  const commit = (text: string): void => {
    if (text !== value) send({ type: "edit", step, key, value: text });
  };
  return (
    <label class="quiet">
      {label}
      <textarea
        rows={key === "when" || key === "paths" ? 2 : 1}
        spellcheck={false}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onBlur={({ currentTarget }) => commit(currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.isComposing || key === "paths") return;
          event.preventDefault();
          commit(event.currentTarget.value);
        }}
      />
    </label>
  );
}

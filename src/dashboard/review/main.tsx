// The page of a plan's review: the running total, the steps, and the buttons.
import { render } from "preact";
import type { ReviewView, TotalRow } from "../../vscode/review-protocol";
import { send } from "./editor";
import { Step } from "./step";

function Total({ name, change, verdict, isOver, after, target }: TotalRow) {
  return (
    <div class={isOver ? "total over" : "total"}>
      <p>
        {name} <strong>{change}</strong> <span class="verdict">{verdict}</span>
      </p>
      <div class="bar" aria-hidden="true" style={{ "--after": `${after * 100}%`, "--target": `${target * 100}%` }} />
    </div>
  );
}

function Review({ author, totals, steps, left, apply, canApply, isMeasuring, failure }: ReviewView) {
  return (
    <>
      <header aria-live="polite" aria-busy={isMeasuring}>
        {totals.map((total) => (
          <Total key={total.name} {...total} />
        ))}
        {failure && <p class="complaint">These figures are out of date. {failure}</p>}
      </header>
      <div class="steps">
        <p class="quiet">
          {author} ·{" "}
          <button class="link" onClick={() => send({ type: "showDiff" })}>
            Show the diff
          </button>
        </p>
        <ul>
          {steps.map((row, at) => (
            <Step key={at} row={row} step={at} />
          ))}
        </ul>
        {left && (
          <p class="quiet">
            {left}{" "}
            <button class="link" onClick={() => send({ type: "planAgain" })}>
              Plan another way…
            </button>
          </p>
        )}
      </div>
      <footer>
        <button class="button" disabled={!canApply} onClick={() => send({ type: "apply" })}>
          {apply}
        </button>
        <button class="button secondary" onClick={() => send({ type: "discard" })}>
          Discard
        </button>
      </footer>
    </>
  );
}

const root = document.body.appendChild(document.createElement("main"));
window.addEventListener("message", ({ data, origin }: MessageEvent<ReviewView>) => {
  if (origin === window.origin) render(<Review key={data.id} {...data} />, root);
});
send({ type: "ready" });

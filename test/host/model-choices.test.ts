import { expect, test } from "vitest";
import { analysisOf } from "../support/workspace";

const FILES = { "AGENTS.md": "Use tabs.\n" };
const measured = (pickedModels) => {
  const analysis = analysisOf(FILES, { agents: ["codex"], pickedModels });
  const [measurement] = analysis.measure().measurements;
  return { report: measurement.report, choices: analysis.modelChoices(measurement) };
};

test("each model is offered with the window that the report has once it is picked", () => {
  const choices = measured().choices.filter(({ id }) => id.startsWith("gpt-5"));
  expect(choices).not.toEqual([]);
  for (const { id, contextWindow } of choices)
    expect(measured({ codex: id }).report.window.contextWindow, id).toBe(contextWindow);
});

test("the default is the model that the agent has with no pick, whatever is picked", () => {
  const defaults = measured({ codex: "gpt-4o" }).choices.filter(({ isDefault }) => isDefault);
  expect(defaults.map(({ id }) => id)).toEqual([measured().report.model]);
});

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { settingsFromSchema } from "../../scripts/config-schema/settings";
import { TOOLTIP_COMMANDS } from "../../src/vscode/host/text/meter-tooltip";

const { contributes } = JSON.parse(readFileSync("package.json", "utf8"));

test('the settings are the config\'s keys (run "npm run schema" after changing those)', () => {
  expect(contributes.configuration[0].properties).toEqual(settingsFromSchema());
});

test("every menu, link and button names a command that is declared", () => {
  const declared = [
    ...contributes.commands.map(({ command }) => command),
    "tokenBudget.files.focus",
    "tokenBudget.showInTree",
  ];
  const linked = JSON.stringify(contributes).match(/(?<=command:|"command":")tokenBudget\.[\w.]+/g);
  expect([...linked, ...TOOLTIP_COMMANDS].filter((command) => !declared.includes(command))).toEqual([]);
});

test("a walkthrough step ticks when the command of its button has succeeded", () => {
  const [, ...steps] = contributes.walkthroughs[0].steps;
  expect(steps.map(({ completionEvents }) => completionEvents)).toEqual(
    steps.map(({ description }) => [`onContext:tokenBudget.ran.${/command:tokenBudget\.(\w+)/.exec(description)[1]}`]),
  );
});

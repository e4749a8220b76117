import type { Command } from "commander";
import { namedModel } from "../../agents/models";
import { listModels } from "../../models/catalog";
import type { Model } from "../../models/model";
import { short } from "../../base/text/numbers";
import { printable } from "../../base/text/printable";
import type { CounterDescription } from "../../tokens/counter";
import type { Cli, Colors } from "../cli";
import { configFlag, formatFlag } from "../flags";
import { jsonOf } from "../formats/json";
import { table } from "../table";

type ListedModel = Model & { readonly counter: CounterDescription };

export function addModels(program: Command, cli: Cli): void {
  program
    .command("models")
    .description("list the models that can be counted for, your own included")
    .option("--model <id>", "only the model that this spelling means")
    .addOption(configFlag())
    .addOption(formatFlag(["text", "json"]))
    .action((flags: { model?: string; config?: string; format: string }) => {
      const choices = cli.analysis({ config: flags.config }).choices();
      const own = choices.ownModels;
      const wanted = flags.model === undefined ? listModels(own) : [namedModel(flags.model, own)];
      const models = wanted.map((model) => ({
        ...model,
        counter: cli.machine.counters.describe(model.tokenizer, choices.shared("claudeCounter")),
      }));
      cli.print(flags.format === "json" ? jsonOf({ schemaVersion: 1, models }) : textOf(models, cli.colors));
    });
}

function textOf(models: readonly ListedModel[], { dim }: Colors): string {
  const dollars = (rate?: number): string => (rate === undefined ? "-" : rate.toFixed(rate < 0.1 && rate > 0 ? 3 : 2));
  const rows = models.map(({ id, maker, contextWindow, maxOutput, price, counter }) => [
    printable(id),
    maker,
    short(contextWindow),
    short(maxOutput),
    dollars(price?.input),
    dollars(price?.output),
    `${counter.kind} ${dim(`(${counter.id})`)}`,
  ]);
  const heading = ["Model", "Maker", "Window", "Output", "$/M in", "$/M out", "Tokenizer"].map(dim);
  return `${table([heading, ...rows], "llrrrrl").join("\n")}\n`;
}

// The GitHub Action: one comparison, given as an exit code, annotations, a job summary and a comment.
import { appendFileSync } from "node:fs";
import { Analysis } from "../../analysis";
import { exitCodeOf, isNothingMeasured } from "../../audit/audit";
import { messageOf } from "../../base/errors";
import { diffExitCodeOf, type DiffResult } from "../../features/diff/diff";
import { installClaudeVocabulary, isClaudeVocabularyInstalled } from "../../node/vocabulary-store";
import { Cli, type ExitCode, type ProcessLike } from "../cli";
import { diffWith } from "../diff-with";
import { command, diffAnnotations, github } from "../formats/github";
import { markdown } from "../formats/markdown";
import { joined } from "../formats/markdown-blocks";
import { problemsOfDiff } from "../formats/problems";
import { NOTHING_MEASURED } from "../missing";
import { errorsOf } from "../wording/audit";
import { baseOf } from "./base";
import { commentOn, commentOnError } from "./comment-text";
import { keepComment } from "./comments";
import { fixAdviceOn } from "./fix-advice";
import { eventOf, inputsOf, type Event, type Inputs } from "./inputs";
import { onlyWorkspace, withAnyOwner } from "./trust";

/** GitHub takes 1 MiB of summary from a step and 65,536 characters in a comment. These fit, whatever the script. */
const LONGEST_SUMMARY = 340_000;
const LONGEST_COMMENT = 65_000;

const SUMMARY_ROWS = 30;

interface Outcome {
  readonly exitCode: ExitCode;
  readonly annotations: string;
  readonly summary: string;
  readonly comment?: string;
}

/** It never throws, and never ends the process. */
export async function runAction(process: ProcessLike): Promise<ExitCode> {
  const cli = new Cli(process);
  const { env, argv, stdout, stderr } = process;
  try {
    const [inputs, event] = [inputsOf(env, process.cwd()), eventOf(env)];
    const { exitCode, annotations, summary, comment } = await withAnyOwner(env, (trusting) =>
      check(new Cli({ argv, stdout, stderr, env: trusting, cwd: () => inputs.cwd }), inputs, event),
    ).catch(outcomeOfError);
    cli.print(annotations);
    if (env.GITHUB_STEP_SUMMARY) appendFileSync(env.GITHUB_STEP_SUMMARY, clipped(summary, LONGEST_SUMMARY));
    if (inputs.comment && comment !== undefined) await postComment(cli, inputs, event, comment);
    return exitCode;
  } catch (error) {
    cli.print(outcomeOfError(error).annotations);
    return 2;
  }
}

async function check(cli: Cli, inputs: Inputs, event: Event): Promise<Outcome> {
  const { cwd, config, agent, strict, maxIncrease } = inputs;
  const machine = event.name === "pull_request_target" ? onlyWorkspace(cli.machine, inputs.workspace) : cli.machine;
  const analysis = new Analysis(machine, { cwd, config, agent, strict });
  const needsVocabulary = analysis.choices().shared("claudeCounter") === "vocabulary";
  if (needsVocabulary && !isClaudeVocabularyInstalled()) await installClaudeVocabulary();

  const view = { top: SUMMARY_ROWS, colors: cli.colors };
  const base = await baseOf(event, inputs, cli.process.env);
  const isExact = inputs.base === undefined;
  const result = base === undefined ? analysis.result() : await diffWith(cli, analysis, base, { maxIncrease, isExact });
  if (strict && isNothingMeasured(result.reports)) return outcomeOfError(NOTHING_MEASURED);
  if (!("changes" in result)) {
    const exitCode = exitCodeOf(result.reports);
    return { exitCode, annotations: github.audit(result, view), summary: markdown.audit(result, view) };
  }

  const exitCode = diffExitCodeOf(result);
  const advice = fixAdviceOn(result);
  return {
    exitCode,
    annotations: annotationsOf(result),
    summary: joined([markdown.diff(result, view).trimEnd(), advice]),
    comment: commentOn(result, exitCode, advice),
  };
}

/** GitHub shows ten errors and ten warnings of a step, so those go to what is new or fails the check. */
function annotationsOf(result: DiffResult): string {
  const old = result.reports.flatMap((report) => [
    ...errorsOf(report),
    ...report.findings.filter(({ code }) => code === "over-budget" && result.maxIncrease === null),
  ]);
  return diffAnnotations(result, problemsOfDiff(result, old));
}

function outcomeOfError(error: unknown): Outcome {
  const text = commentOnError(messageOf(error));
  const annotations = command("error", { title: "Token Budget" }, messageOf(error));
  return { exitCode: 2, annotations, summary: text, comment: text };
}

/** The check stands whether or not this works. */
async function postComment(cli: Cli, { token, scope }: Inputs, event: Event, text: string): Promise<void> {
  const { GITHUB_API_URL: api, GITHUB_REPOSITORY: repository } = cli.process.env;
  const number = event.pull_request?.number ?? event.number;
  if (!event.pull_request || !number || !api || !repository || !token) return;
  const isFork = event.pull_request.head.repo?.full_name !== repository;
  if (isFork && event.name !== "pull_request_target") {
    cli.print("No comment is written: on a pull request from a fork, the token can only read.\n");
    return;
  }
  const marker = `<!-- ${["token-budget", ...scope.map(encodeURIComponent)].join(" ")} -->`;
  const body = clipped(`${marker}\n${text}`, LONGEST_COMMENT);
  await keepComment({ api, repository, number, token }, marker, body).catch((error: unknown) => {
    cli.print(command("warning", { title: "Token Budget" }, `The comment was not written: ${messageOf(error)}`));
  });
}

function clipped(text: string, longest: number): string {
  return text.length <= longest ? text : `${text.slice(0, text.lastIndexOf("\n", longest))}\n\n(Cut short here.)\n`;
}

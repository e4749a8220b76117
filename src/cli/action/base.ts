// Finds the commit that a change starts from, and fetches it where the checkout is shallow.
import { TokenBudgetError } from "../../base/errors";
import { parentsOfHead } from "../../node/git";
import { fetchingGitIn, gitIn, outputOf } from "../../node/git-process";
import type { Event, Inputs } from "./inputs";

/** How far back a branch and its base are fetched, in turn, until they meet. The last is git's own "all". */
const DEPTHS = [50, 1000, 2 ** 31 - 1];

/** Undefined for an event that is no change, such as a schedule or the first push of a branch. */
export async function baseOf(event: Event, inputs: Inputs, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const clone = new Clone(inputs, env);
  if (inputs.base !== undefined) return clone.withHistory(inputs.base);
  if (event.pull_request) return clone.baseOfPullRequest(event.pull_request, event.name);
  const before = event.merge_group?.base_sha ?? (event.name === "push" ? event.before : undefined);
  return before === undefined || /^0+$/.test(before) ? undefined : clone.having(before);
}

class Clone {
  constructor(
    private readonly inputs: Inputs,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  async baseOfPullRequest({ base, head }: NonNullable<Event["pull_request"]>, eventName: string): Promise<string> {
    const checkedOut = await this.git("rev-parse", "HEAD");
    if (!checkedOut) throw new TokenBudgetError("There is no checkout here. Run actions/checkout before this step.");
    const [first, second] = await parentsOfHead(gitIn(this.inputs.cwd, this.env));
    // By default the checkout is GitHub's merge of the branch into its base, which may be newer than the event's.
    if (first && second === head.sha) return this.having(first);

    const isOther = checkedOut !== head.sha;
    const forkPoint =
      isOther && eventName === "pull_request_target" ? checkedOut : await this.forkPoint(base.sha, checkedOut);
    if (!forkPoint) throw new TokenBudgetError('The branch shares no commit with its base. Set the input "base".');
    if (!isOther || forkPoint !== checkedOut) return forkPoint;
    throw new TokenBudgetError(
      "The checkout does not hold this pull request, so it would pass whatever it changes. " +
        'Give actions/checkout "ref: ${{ github.event.pull_request.head.sha }}", and for a fork on pull_request_target "allow-unsafe-pr-checkout: true".',
    );
  }

  /** A name for the commit in this clone. */
  async having(ref: string): Promise<string> {
    if (await this.git("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`)) return ref;
    await this.fetch(1, ref.replace(/^origin\//, ""));
    return this.git("rev-parse", "FETCH_HEAD");
  }

  /** The same, with enough history for the merge base. */
  async withHistory(ref: string): Promise<string> {
    const name = await this.having(ref);
    const hashOf = (revision: string): Promise<string> =>
      this.git("rev-parse", "--verify", "--end-of-options", revision);
    await this.forkPoint(await hashOf(`${name}^{commit}`), await hashOf("HEAD"));
    return name;
  }

  /** What the base gained since the branch left it is no change of the branch. Empty when they never met. */
  private async forkPoint(base: string, head: string): Promise<string> {
    let found = await this.git("merge-base", base, head);
    for (const depth of DEPTHS) {
      if (found) break;
      await this.fetch(depth, base, head);
      found = await this.git("merge-base", base, head);
    }
    return found;
  }

  private async fetch(depth: number, ...refs: string[]): Promise<void> {
    // A depth would make a whole clone shallow, for the job's later steps too.
    const isShallow = (await this.git("rev-parse", "--is-shallow-repository")) === "true";
    const flags = ["--no-tags", "--no-filter", "--no-recurse-submodules", ...(isShallow ? [`--depth=${depth}`] : [])];
    const git = fetchingGitIn(this.inputs.cwd, { ...this.env, ...this.credentials() });
    const { status, stderr } = await outputOf(git(["fetch", ...flags, "--end-of-options", "origin", ...refs]));
    if (status !== 0) throw new TokenBudgetError(`Could not fetch the base, ${refs[0] ?? ""}. Git says: ${stderr}`);
  }

  /** By the environment, so that the token is in no file and no command line. The empty value clears the checkout's own. */
  private credentials(): NodeJS.ProcessEnv {
    const { token } = this.inputs;
    const { GITHUB_SERVER_URL: server } = this.env;
    if (!token || !server) return {};
    const key = `http.${server}/.extraheader`;
    return {
      GIT_CONFIG_COUNT: "2",
      GIT_CONFIG_KEY_0: key,
      GIT_CONFIG_VALUE_0: "",
      GIT_CONFIG_KEY_1: key,
      GIT_CONFIG_VALUE_1: `Authorization: Basic ${btoa(`x-access-token:${token}`)}`,
    };
  }

  /** Empty when it fails. */
  private async git(...args: string[]): Promise<string> {
    const { status, stdout, stderr } = await outputOf(gitIn(this.inputs.cwd, this.env)(args));
    if (stderr.includes("dubious ownership")) throw new TokenBudgetError(`Git says: ${stderr}`);
    return status === 0 ? stdout.trim() : "";
  }
}

// Any argument can be a password, and nothing in it need say so. So a command keeps only the words that say what runs,
// and those that are known to be harmless.

/** `isSetting`: it follows a flag that does not suggest a secret. */
export type HideValue = (value: string, isSetting: boolean) => string;

/** A program that starts another, which the user has to see to agree to it. */
interface Runner {
  readonly name: RegExp;
  /** Its flags that take the next word, which is then not yet what it starts. */
  readonly takesValue: RegExp;
  /** What it starts may be source code, and is never a shell's command line. */
  readonly isInterpreter?: boolean;
}

const RUNNERS: readonly Runner[] = [
  {
    name: /^(?:p?np[mx]|bunx|yarn|uvx?|pipx|poetry|pipenv|dnx|bundle)$/,
    takesValue:
      /^(?:-[pCw]|--(?:package|prefix|registry|filter|cwd|dir(?:ectory)?|project|from|spec|with[\w-]*|python|extra|group|env-file|[\w-]*index[\w-]*))$/,
  },
  {
    name: /^(?:docker|podman|nerdctl)$/,
    takesValue: /^(?:-[a-ce-hj-pu-z]|--(?!rm|init|interactive|tty|detach|privileged|read-only|quiet|no-)[\w-]+)$/,
  },
  {
    name: /^(?:node|deno|bun|tsx|ts-node|py|python[\d.]*|ruby|perl|php|java)$/,
    takesValue: /^(?:-[rWX]|-cp|-classpath|--(?:require|import|loader|env-file|config|cwd))$/,
    isInterpreter: true,
  },
  { name: /^(?:(?:ba|z|da|fi)?sh|cmd|pwsh|powershell)$/, takesValue: /^(?:-o|-ExecutionPolicy)$/ },
  { name: /^ssh$/, takesValue: /^-[FiJLlopR]$/ },
  {
    name: /^(?:wsl|env|exec|eval|sudo|nohup|timeout|xargs|if|then|else|do)$/,
    takesValue: /^(?:-[du]|--(?:distribution|user|cd))$/,
  },
];
const NO_RUNNER: Runner = { name: /(?!)/, takesValue: /(?!)/ };
/** A runner's flags and subcommands. */
const RUNNERS_OWN = /^(?:-\S*|\/[a-z]|run|exec|eval|dlx|x|tool|compose|container)$/i;
/** These start what follows `--`. For others, that is the arguments of their own program. */
const WRAPPER = /(?:^|[\\/])(?:op|doppler|infisical|dotenv(?:x|-cli)?|aws-vault|mise|devbox|kubectl)(?:\.exe)?$/;
/** With any program, these name the code that runs. */
const NAMES_CODE = /^--(?:project|bin|package|manifest-path)$/;
/** These name a host, a time or a container before the program. */
const PLACE_FIRST = /^(?:ssh|timeout|(?:docker|podman|nerdctl) exec)$/;

const HARMLESS = [
  /^(?:--|--[a-zA-Z][a-zA-Z\d.-]*|-[a-zA-Z]|-[a-oq-z][a-z]{1,2}|\d{0,2})$/,
  /^-?(?:mcp|stdio|sse|https?|transport|serve|server|gateway|start|run|exec|host|localhost|port|path|config|verbose)$/,
  /^(?:true|false|yes|off|none|all|auto|debug|info|warn|warning|error|development|production)$/i,
  // The words of JSON Schema, which must stay as they are in a snapshot.
  /^(?:type|object|array|string|number|integer|boolean|null|properties|items|required|description|default)$/,
  // A path, a file, an address, a package and a variable.
  /^(?:\.{1,2}$|~$|(?:\.{1,2}|~|[A-Za-z]:|\$\{[\w:]+\}|\$[A-Z_]+)[\\/]|\/[\w.-]+\/|\/[a-z]*$)/,
  /^[\w./\\-]*\.(?:[cm]?[jt]s|py(?::\w+)?|rb|php|sh|ps1|bat|cmd|exe|jar|dll|csproj|jsonc?|ya?ml|toml|env|db|sqlite3?|md)$/,
  /^(?:[a-z][a-z\d+]*:\/\/|[a-z\d.-]+\.[a-z]{2,}\/)(?![^@]*:[^*$@][^@]*@)[^\s;]*$/,
  /^(?:@[a-z\d-]+\/[a-z\d.-]+(?:@[\w.^~-]+)?|(?:npm:)?[a-z\d-]+@(?:latest|\d+\.\d+\.\d+))$/,
  /^(?:\$[A-Z_][A-Z\d_]*|[${]\{+ ?[\w.]+(?::\w[\w.-]*)? ?\}+)$/,
];

const CODE_FLAG = /^(?:-[ce]|--eval)$/;
const LINE_FLAG = /^(?:-[a-z]{0,3}c|\/c|-command)$/i;
const PASSWORD_FLAG = /^-(?:[pPkKuU]|.*pwd?|-user)=?$/;
const OPERATOR = /^(?:[;|&\n`]+|[$<]?\()$/;
/** A quoted word with no command in it, an operator, or a plain word. */
const SHELL_WORD = /"(?:(?!\$\()[^"`])*"|'[^']*'|[;|&\n`]+|[$<]?\(|[^\s"'`;|&()<>]+/g;
const PATH_WITH_SPACES = /^(?:[A-Za-z]:|~)?[\\/](?:\S| (?![-/.~]))*[\\/][\w.-]+$/;

export function isHarmless(word: string): boolean {
  return HARMLESS.some((form) => form.test(word));
}

/** `words` is a program with its arguments. */
export function withoutValues(words: readonly string[], hide: HideValue): string[] {
  /** Set until the word that names what runs. */
  let runner: Runner | undefined = NO_RUNNER;
  let [before, isPlaceNext, isWrapped] = ["", false, false];

  function shown(word: string, flag: string): string {
    isWrapped ||= runner !== undefined && WRAPPER.test(word);
    if (OPERATOR.test(word) || (isWrapped && word === "--")) {
      [runner, isWrapped] = [NO_RUNNER, false];
      return word;
    }
    if ((runner?.takesValue.test(flag) && !/^(?:-e|--env)$/.test(flag)) || NAMES_CODE.test(flag)) return word;
    const [, variable, value = ""] = /^((?:--env=|-D)?[A-Za-z_][\w.]*=)(.*)$/s.exec(word) ?? [];
    const isCode = runner?.isInterpreter ? CODE_FLAG.test(flag) : LINE_FLAG.test(flag);
    if (runner && variable && !isCode) return variable + shownValue(value, variable, hide);
    if (runner && runner !== NO_RUNNER && (runner.takesValue.test(flag) || RUNNERS_OWN.test(word))) return word;

    const isLine = /[\s;|&`]/.test(word) && !PATH_WITH_SPACES.test(word);
    if (isLine && (runner ? !runner.isInterpreter : runnerOf(word.split(" ", 1)[0] ?? ""))) return shownLine(word);
    const next = runner || !/^--?\w/.test(flag) ? runnerOf(word) : undefined;
    if (!runner && !next) return shownValue(word, flag, hide);
    runner = next ?? (isPlaceNext ? NO_RUNNER : undefined);
    isPlaceNext = false;
    return word;
  }

  function shownLine(line: string): string {
    [runner, before] = [NO_RUNNER, ""];
    return line.replace(SHELL_WORD, (word) =>
      /^["']/.test(word) ? word.charAt(0) + take(word.slice(1, -1)) + word.charAt(0) : take(word),
    );
  }

  function take(word: string): string {
    const flag = before;
    const text = shown(word, flag);
    isPlaceNext ||= runner !== undefined && [word, `${flag} ${word}`].some((text) => PLACE_FIRST.test(text));
    before = word;
    return text;
  }

  return words.map(take);
}

function runnerOf(word: string): Runner | undefined {
  const program = word.replace(/^.*[\\/]|\.(?:exe|cmd|bat)$/gi, "");
  return RUNNERS.find(({ name }) => name.test(program));
}

function shownValue(word: string, flag: string, hide: HideValue): string {
  if (isHarmless(word)) return word;
  // `--name=value`, and `-pvalue` as MySQL's tools take it.
  const [, lead, value = ""] = /^(--[\w.-]+=|-[a-z-]+=|-[a-zA-Z])(.*)$/s.exec(word) ?? [];
  if (lead) return lead + shownValue(value, lead, hide);
  return hide(word, flag.startsWith("-") && !PASSWORD_FLAG.test(flag));
}

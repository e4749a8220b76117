// A flag of one letter does not say what it takes: `-p` is a password, a port or a package. Its value is taken for a
// secret unless it plainly is none.

type Hide = (secret: string) => string;

/** Their own flags name the code that runs, which the user has to see to agree to it. */
const LAUNCHER = /(?:^|[\\/])(?:p?np[mx]|bunx?|yarn|uvx?|pipx|docker|podman|node|deno|dotnet)(?:\.\w{3})?$/;
const SUBCOMMAND = /^(?:run|exec|dlx|x|tool)$/;
const LAUNCHERS_VALUE = /^(?:-p|--(?:env|env-file|volume|mount|name|network|package|from|with|directory|python))$/;
/** Some launchers have these flags without a value. */
const CONTAINERS_VALUE = /^-[euvw] (?:[A-Z_\d]+$|[./~$]|[\w.-]+[=:])/;

const USUALLY_SECRET = /^(?:-[pPkK]|--?(?:[\w-]+[-_])?pwd?|-(?:pass(?:word)?|token|secret))$/;
/** These take a token or a password, but as often a plain word that the server's tools are named after. */
const SOMETIMES_SECRET = /^-[astwASTW]$/;
/** Any other word that starts with "-p" is taken for a password, as MySQL's tools do. */
const LONG_FLAG = /^-p(?:ort|ath|ass(?:word)?|wd?|lugins?|ro(?:file|ject|tocol|vider|xy))(?:-[a-z-]+)?$/;
const PLAIN_WORDS = /^[a-z]+(?:[,_-][a-z]+)*$/;
const PATH = /^(?:[.~]{1,2}(?:[\\/]|$)|\/[^/]+\/|[A-Za-z]:[\\/])/;

/** A word of a shell's command line, or an operator. */
const SHELL_WORD = /(?<=")[^"]*(?="(?:[\s;|&]|$))|(?<=')[^']*(?='(?:[\s;|&]|$))|[^\s"'`;|&]+|[;|&]/g;

/** `words` is a command with its arguments, any of which may be a command line for a shell. */
export function withoutFlagValues(words: readonly string[], hide: Hide): string[] {
  let isLaunchers = false;
  return words.map((word, at) => {
    const flag = words[at - 1] ?? "";
    const isValue = LAUNCHERS_VALUE.test(flag) || CONTAINERS_VALUE.test(`${flag} ${word}`);
    const isOwn = isLaunchers && (word.startsWith("-") || SUBCOMMAND.test(word) || isValue);
    const masked = isLaunchers ? word : maskedAfter(flag, word, hide);
    isLaunchers = isOwn || LAUNCHER.test(word);
    if (masked !== word || !/\s/.test(word)) return masked;
    const parts = word.match(SHELL_WORD) ?? [];
    const inner = parts.length > 1 ? withoutFlagValues(parts, hide) : parts;
    return word.replace(SHELL_WORD, (part) => inner.shift() ?? part);
  });
}

function maskedAfter(flag: string, word: string, hide: Hide): string {
  const [, lead, joined = ""] = /^(-[\w-]+=|-p)(.+)$/s.exec(word) ?? [];
  if (lead === "-p") return LONG_FLAG.test(word) ? word : lead + hide(joined);
  if (lead) return lead + maskedAfter(lead.slice(0, -1), joined, hide);
  if (/^(?:--?[a-zA-Z][a-z-]*|[;|&])$/.test(word) || PATH.test(word)) return word;
  if (/^(?:-[uU]|--user)$/.test(flag)) return word.replace(/(?<=^[^:]*:)(?!\/\/).+/s, hide);
  return USUALLY_SECRET.test(flag) || (SOMETIMES_SECRET.test(flag) && !PLAIN_WORDS.test(word)) ? hide(word) : word;
}

// Loaded text that points at something that is not there.
import { relative } from "pathe";
import { auditOf } from "../../audit/audit";
import type { Observation } from "../../audit/findings";
import { ONLY, workspaceOf, type AuditMemo } from "../../audit/inputs";
import type { Loaded } from "../../audit/loaded";
import type { Measurement } from "../../audit/measurement";
import { firstOfEach } from "../../base/lists";
import { isSameData, step } from "../../base/memo";
import { lineAt, positionAt } from "../../base/text/document";
import { below, childOf, isWithin } from "../../files/paths";
import { asAddress } from "../markdown/links";
import { isMarkdown } from "../markdown/headings";
import { isMeant, looksLikePath, type Mention } from "./mentions";
import { basesOf, pathOf, sentMentions, sharedFiles } from "./named";
import { isThere, mayBeMade, mayBeProgram, mayEndSomePath, mayHaveScript, removalsOf } from "./project";

/** How often a file is followed from one name to the next. */
const MOST_RENAMES = 4;

export interface Stale extends Mention {
  readonly file: Loaded;
  /** The mention as it should be written, where git shows a rename. */
  readonly renamedTo?: string;
}

/** A path or a link, with each folder that it may start from and the path from the root that it then means. */
interface Dangling {
  readonly one: Stale;
  readonly readings: readonly { readonly base: string; readonly path: string }[];
}

interface Missing {
  readonly dangling: readonly Dangling[];
  readonly scripts: readonly Stale[];
  /** Each path from the root that one of `dangling` may mean. */
  readonly asked: readonly string[];
}

/** What became of a file or a folder. Undefined for one that git has not seen go. */
type Fates = (path: string) => { to?: string } | undefined;

export function staleObservations(memo: AuditMemo, measurement: Measurement): Observation[] {
  if (measurement.severities?.["stale-reference"] === "off") return [];
  // Some agents import what a file links to, and their report says so already.
  const broken = measurement.report.findings.filter(({ code }) => code === "broken-import");
  const mentions = staleMentions(memo, measurement).filter(
    ({ kind, file, start }) =>
      kind !== "link" ||
      !broken.some(({ path, line }) => path === file.row.path && line === lineAt(file.document, start)),
  );
  return mentions.map((one): Observation => {
    const { file, name, start, end } = one;
    const { path, target } = file.row;
    const { line, column } = positionAt(file.document, start);
    const place = { path, ...(target && { target }), line, columns: [column, column + end - start] as const };
    return { code: "stale-reference", ...place, message: messageOf(one), name };
  });
}

/** In the text that is sent of the project's files. */
export function staleMentions(memo: AuditMemo, measurement: Measurement): Stale[] {
  const missingFor = (one: Measurement): Missing => missingIn(memo, `${one.report.agent} ${one.report.cwd}`, one);
  // Git is slow to ask, so it is asked once, for all reports.
  const asked = new Set<string>();
  for (const one of new Set([...auditOf(memo, ONLY).measurements, measurement]))
    for (const path of missingFor(one).asked) asked.add(path);
  const { dangling, scripts } = missingFor(measurement);
  const missing = [...withHistory(memo, dangling, fatesOf(memo, [...asked].sort())), ...scripts];
  return missing.filter((one) => isMeant(one.file.document, one));
}

const missingIn = step((memo: AuditMemo, _: string, measurement: Measurement): Missing => {
  const [scripts, dangling]: [Stale[], Dangling[]] = [[], []];
  for (const file of sharedFiles(measurement).filter(({ document }) => isMarkdown(document))) {
    const mentions = sentMentions(file);
    const bases = mentions.length > 0 ? basesOf(memo, measurement, file).join("\0") : "";
    for (const mention of mentions) {
      const { kind, name } = mention;
      if (kind === "script" || kind === "run") {
        if (!mayHaveScript(memo, name) && (kind === "script" || !mayBeProgram(memo, name)))
          scripts.push({ ...mention, file });
        continue;
      }
      if (kind === "path" && !looksLikePath(file.document, mention)) continue;
      const readings = readingsIfMissing(memo, `${name}\0${bases}`, name, bases);
      if (readings) dangling.push({ one: { kind, name, start: mention.start, end: mention.end, file }, readings });
    }
  }
  const asked = dangling.flatMap(({ readings }) => readings.map(({ path }) => path));
  return { dangling, scripts, asked };
});

/** A step, since most agents load the same files and most names come up more than once. */
const readingsIfMissing = step(
  (memo: AuditMemo, _: string, name: string, bases: string): Dangling["readings"] | undefined => {
    const { root } = workspaceOf(memo, ONLY);
    const readings = [];
    for (const base of bases.split("\0")) {
      const path = pathOf(base, name);
      if (!isWithin(root, path)) {
        if (readings.length === 0) return undefined;
        continue;
      }
      // The first name below the base is mostly known to be missing already, which spares a step for each later one.
      const cut = path.indexOf("/", base.length + 1);
      if ((cut === -1 || isThere(memo, path.slice(0, cut))) && isThere(memo, path)) return undefined;
      readings.push({ base, path: below(root, path) });
    }
    return readings;
  },
  isSameData,
);

/** A link that leads nowhere is stale by itself. A path may be an example, unless git has seen it go. */
function withHistory(memo: AuditMemo, dangling: readonly Dangling[], fateOf: Fates): Stale[] {
  const { root } = workspaceOf(memo, ONLY);
  return dangling.flatMap(({ one, readings }): Stale[] => {
    const { kind, name } = one;
    const { base, path: gone } = readings.find(({ path }) => fateOf(path)) ?? {};
    const fate = gone === undefined ? undefined : fateOf(gone);
    const isMeantElsewhere =
      kind === "link"
        ? isThere(memo, childOf(root, `${readings[0]?.path ?? ""}.md`))
        : !fate || (!(fate.to && name.includes("/")) && mayEndSomePath(memo, name));
    if (isMeantElsewhere || readings.some(({ path }) => mayBeMade(memo, childOf(root, path)))) return [];
    if (base === undefined || fate?.to === undefined) return [one];
    const path = relative(base, childOf(root, fate.to));
    const written =
      (/^\.\//.test(name) && !path.startsWith("../") ? "./" : "") + path + (name.endsWith("/") ? "/" : "");
    return [{ ...one, renamedTo: kind === "link" ? asAddress(written) : written }];
  });
}

function fatesOf(memo: AuditMemo, paths: readonly string[], renames = 0): Fates {
  const removals = removalsOf(memo, paths.join("\n"));
  if (removals.length === 0) return () => undefined;
  return (path) => {
    const moves = firstOfEach(
      removals.filter((removal) => isWithin(path, removal.path)),
      (removal) => removal.path,
    );
    if (moves.length === 0) return undefined;
    // A folder was renamed if all of its files that live on went to one new folder.
    const [to, other] = new Set(
      moves.flatMap(({ path: from, renamedTo }) => {
        const rest = from.slice(path.length);
        return renamedTo?.endsWith(rest) ? renamedTo.slice(0, renamedTo.length - rest.length) : [];
      }),
    );
    if (to === undefined || other !== undefined) return {};
    if (isThere(memo, childOf(workspaceOf(memo, ONLY).root, to))) return { to };
    return (renames < MOST_RENAMES && fatesOf(memo, [to], renames + 1)(to)) || {};
  };
}

function messageOf({ kind, name, renamedTo }: Stale): string {
  if (kind === "script" || kind === "run")
    return `No package.json has a script named ${name}. Fix the command, or remove it.`;
  if (renamedTo !== undefined) return `${name} was renamed to ${renamedTo}. Use the new name.`;
  return kind === "link"
    ? `This links to ${name}, which does not exist. Fix the link, or remove it.`
    : `${name} was deleted, as git shows. Update the text, or remove it.`;
}

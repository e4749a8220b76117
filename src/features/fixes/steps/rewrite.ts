// The two steps that put an author's words in the place of the project's: rewrite and describe.
import { frontmatterOf } from "../../../base/text/frontmatter";
import { headingsOf } from "../../markdown/headings";
import { elementsOf } from "../../markdown/leads";
import { hasKeptSection } from "../../markdown/protected";
import { isHeading, sourceOf } from "../../markdown/tree";
import type { Context } from "../context";
import type { Draft } from "../draft";
import type { StepOf } from "../plan";
import { refuse } from "../plan-error";
import { joinedId, requireEditable, runsOf, sharedSource, textsNamed } from "../texts";
import { withFields, yamlString } from "./frontmatter";
import { cutsOf } from "./move";
import { labelOf, startOf } from "./titles";
import { checkWords, documentWith } from "./words";

export function draftRewrite(context: Context, step: StepOf<"rewrite">): Draft {
  const texts = textsNamed(context, step.text);
  const at = startOf(texts);
  const words = step.with
    .replace(/\r\n?/g, "\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
  if (words !== "" && texts.size > 1) refuse("The new words can stand in only one file. Write a step for each.");
  const lostText = [...texts]
    .flatMap(([source, pieces]) =>
      runsOf(source, pieces).map((run) =>
        sourceOf(source.document, { start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0 }),
      ),
    )
    .join("\n\n");
  checkWords("with", words, lostText);
  const cuts = [...texts].flatMap(([source, named]) => {
    // Without a heading, the new words would seem to belong to the section above.
    const keepsHeading = words !== "" && named.length > 1 && headingsOf(documentWith(`\n${words}`)).length === 0;
    const going = new Set(named.filter(({ node }, at) => !(at === 0 && keepsHeading && isHeading(node))));
    // An element loses both of its tags, or neither.
    for (const { pieces } of elementsOf(source.document))
      if (!pieces.every((piece) => going.has(piece))) for (const piece of pieces) going.delete(piece);
    return cutsOf(source, [...going], words || undefined).map((cut) => ({ ...cut, isLossy: true }));
  });
  const title = `${words === "" ? "Delete" : "Rewrite"} ${labelOf(texts)}`;
  return {
    id: `rewrite:${joinedId(step.text)}`,
    kind: "rewrite",
    title,
    safety: "lossy",
    at,
    change: { cuts },
    lostText,
  };
}

export function draftDescribe(context: Context, step: StepOf<"describe">): Draft {
  const source = sharedSource(context, step.file);
  const { name, document } = source;
  requireEditable(source);
  const { fields, spans } = frontmatterOf(document);
  const span = spans.get("description");
  if (
    !span ||
    typeof fields.description !== "string" ||
    !context.loads.get(source)?.some(({ row }) => row.entry.tier === "listed")
  )
    refuse(
      `No agent is sent a description from the frontmatter of ${name}. Name a skill, command or subagent that has one.`,
    );
  if (hasKeptSection(document)) refuse(`${name} is marked "token-budget: keep".`);
  checkWords("with", step.with, fields.description);
  return {
    id: `describe:${name}`,
    kind: "describe",
    title: `Rewrite the description of ${name}`,
    safety: "lossy",
    at: { source, start: span.start },
    change: { edits: withFields(source, [`description: ${yamlString(step.with)}`]) },
    lostText: fields.description,
  };
}

// All that this machine sends, by where it comes from, and what that costs.
import { isCounted } from "../../agents/entry";
import type { Auditor } from "../../audit/auditor";
import type { Measurement } from "../../audit/measurement";
import type { Source } from "../../audit/report";
import { heaviestFirst, totalOf, type Row } from "../../audit/rows";
import { isInRoot } from "../../files/paths";
import { pricedAt } from "../../models/catalog";
import { costUsd } from "../../window/cost";
import { switchFor } from "../switches/switches";

/** Each saving takes a fork. */
const PRICED_SWITCHES = 10;

/** Gives the report its `personal`, if the personal pass was made. */
export function withPersonalView(auditor: Auditor, measurement: Measurement): Measurement {
  const { project, personal } = measurement;
  if (!personal) return measurement;
  const sharedIds = new Set(project.rows.map(({ id }) => id));
  const groups = new Map<string, { origin: Origin; rows: Row[] }>();
  for (const row of personal.rows.filter(({ entry }) => isCounted(entry))) {
    const origin = originOf(row, sharedIds.has(row.id));
    const key = `${origin.kind} ${origin.name}`;
    const group = groups.get(key) ?? { origin, rows: [] };
    groups.set(key, group);
    group.rows.push(row);
  }

  const weighed = [...groups.values()].map(({ origin, rows }) => ({
    ...origin,
    tokens: totalOf(rows),
    complete: rows.every(({ tokens }) => tokens !== null),
    entries: heaviestFirst(rows).map(({ id }) => id),
  }));
  let priced = 0;
  const sources = heaviestFirst(weighed).map((source): Source => {
    const { kind, name, tokens } = source;
    const isPriced = (kind === "plugin" || kind === "mcp") && name && tokens > 0 && priced++ < PRICED_SWITCHES;
    const offer = isPriced ? switchFor(auditor, measurement, { kind, name }) : undefined;
    return offer ? { ...source, switch: { id: offer.id, saving: offer.saving } } : source;
  });
  const model = pricedAt(personal.model, auditor.machine.time);
  const tokens = totalOf(personal.rows);
  const cost = model.price && {
    uncached: costUsd(tokens, 0, model),
    cached: costUsd(tokens, 0, model, { cachedInputTokens: tokens }),
  };
  return { ...measurement, report: { ...measurement.report, personal: { sources, costUsd: cost ?? null } } };
}

type Origin = Pick<Source, "kind" | "name" | "marketplace">;

function originOf({ entry: { kind, name, plugin }, path }: Row, isShared: boolean): Origin {
  if (plugin !== undefined) {
    const marketplace = /.@([^@]+)$/.exec(plugin)?.[1];
    return { kind: "plugin", name: plugin, ...(marketplace && { marketplace }) };
  }
  if (kind === "mcp") return { kind, name };
  if (isShared) return { kind: "project" };
  if (isInRoot(path)) return { kind: "local" };
  return { kind: path.startsWith("~") ? "home" : "machine" };
}

// What was skipped, and what is not known. A note never quotes a log.
import { lineLimitOf } from "../../agents/logs/format";
import { sum } from "../../base/lists";
import { plural } from "../../base/text/numbers";
import type { Logs } from "./logs";
import type { Session } from "./sessions";
import type { Models } from "./weigher";

const MOST_LOGS = 20;

export function notesOf(
  logs: Logs,
  sessions: readonly Session[],
  models: Models,
  display: (path: string) => string,
): string[] {
  const ofLogs = logs.files.flatMap(({ format, log: { path, skipped, fault, threads } }) => {
    const faulty = sum(Array.from(threads.values(), ({ faultyRequests }) => faultyRequests));
    const lines = [
      skipped.broken > 0 && `${plural(skipped.broken, "line")} of broken JSON`,
      skipped.tooLong > 0 &&
        `${plural(skipped.tooLong, "line")} past the limit of ${lineLimitOf(format) / 2 ** 20} MiB`,
      skipped.unknown > 0 && `${plural(skipped.unknown, "row")} of an unknown kind`,
      faulty > 0 && `${plural(faulty, "row")} with impossible token counts`,
      skipped.unfinished > 0 && "a half-written last line",
    ].filter(Boolean);
    return [
      ...(fault === undefined ? [] : [`Could not read all of ${display(path)}: ${fault}.`]),
      ...(lines.length > 0 ? [`Skipped ${lines.join(", ")} in ${display(path)}.`] : []),
    ];
  });
  for (const why of new Set(logs.unread.map((one) => one.why))) {
    const [first, ...others] = logs.unread.filter((one) => one.why === why);
    const also = others.length > 0 ? ` The same holds for ${plural(others.length, "more file")}.` : "";
    ofLogs.unshift(`Did not read ${display(first?.path ?? "")}: ${why}.${also}`);
  }
  const more = ofLogs.length - MOST_LOGS;

  const named = new Set<string | undefined>();
  for (const { requests, subagentRequests } of sessions)
    for (const request of requests.concat(subagentRequests))
      for (const { model } of request.passes ?? [request]) named.add(model);
  const ofModels = [...named].flatMap((id) => {
    const model = models(id);
    if (id === undefined) return "Some requests name no model, so they have no price.";
    if (!model)
      return `The model ${id} is unknown, so it has no price or window. Define it under "models" in the config.`;
    return model.price ? [] : `No price is known for ${id}.`;
  });
  const unsized = sessions.filter(({ requests }) => requests.some(({ input }) => input === null)).length;
  const assumed = sessions.filter(({ assumedTier }) => assumedTier);
  return [
    ...ofLogs.slice(0, MOST_LOGS),
    ...(more > 0 ? [`Something was skipped in ${plural(more, "more log")}.`] : []),
    ...ofModels,
    ...(assumed.length > 0
      ? [
          `The log names no service tier in ${plural(assumed.length, "session")}, so the cost is an estimate at the ${assumed[0]?.assumedTier ?? ""} tier that today's settings ask for.`,
        ]
      : []),
    ...new Set(sessions.flatMap(({ format }) => format.caveat ?? [])),
    ...(unsized > 0 ? [`The client did not log the size of each request in ${plural(unsized, "session")}.`] : []),
  ];
}

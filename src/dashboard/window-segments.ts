import { grouped } from "../base/text/numbers";
import type { Segment } from "./parts/stack";
import type { Summary } from "../vscode/dashboard-protocol";

const PERSONAL = "What only this machine adds: your own files, and the longer paths that are sent with the project’s";

/** What is sent before a word is typed, and the rest of the window. They sum to the window, unless it overflows. */
export function windowSegments(report: Summary): { alwaysLoaded: Segment[]; rest: Segment[] } {
  const { total, fixedPrompt, window, counter } = report;
  const isEstimate = counter.kind === "estimate";
  // A personal setting can leave out a shared file, and then less than the shared total is sent.
  const sent = report.personalTotal ?? total;
  const project = Math.min(total, sent);
  const alwaysLoaded: (Segment | false)[] = [
    fixedPrompt !== null && {
      paint: "prompt",
      label: "System prompt and built-in tools",
      tokens: fixedPrompt.tokens,
      isEstimate: true,
    },
    { paint: "project", label: "Project", tokens: project, isEstimate },
    report.personalTotal !== null && {
      paint: "user",
      label: "Personal",
      tokens: sent - project,
      isEstimate,
      note: PERSONAL,
    },
  ];
  return {
    alwaysLoaded: alwaysLoaded.filter((segment) => segment !== false),
    rest: [
      {
        paint: "free",
        label: "Room for the conversation",
        tokens: window.usableBudget,
        isEstimate: isEstimate || fixedPrompt !== null,
      },
      {
        paint: "reserve",
        label: "Reserved for the reply",
        tokens: window.responseReserve + window.safetyBuffer,
        isEstimate: false,
        note: `${grouped(window.responseReserve)} for the reply, and ${grouped(window.safetyBuffer)} against counting error`,
      },
    ],
  };
}

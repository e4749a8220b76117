import type { ReviewRequest } from "../../vscode/review-protocol";

declare function acquireVsCodeApi(): { postMessage(request: ReviewRequest): void };

const editor = acquireVsCodeApi();

/** The page's only way out. */
export function send(request: ReviewRequest): void {
  editor.postMessage(request);
}

import { randomBytes } from "node:crypto";
import * as vscode from "vscode";
import { dashboardHtml } from "./text/dashboard";

/** Gives a webview one of the bundled pages, and nothing else to load. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri, page: "dashboard" | "review"): void {
  const dist = vscode.Uri.joinPath(extensionUri, "dist");
  const address = (ending: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, page + ending)).toString();
  const nonce = randomBytes(18).toString("base64");
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
  webview.html = dashboardHtml({ script: address(".js"), styles: address(".css"), nonce });
}

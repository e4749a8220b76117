// A real VS Code, served by code-server on loopback, with the packaged extension installed and a throw-away HOME.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findCodeServer, pathForCodeServer, VSIX } from "../../../scripts/support/programs";

const SETTINGS = {
  "files.autoSave": "off",
  "files.hotExit": "off",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.colorTheme": "Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.reduceMotion": "on",
  // A command often ends by moving the focus, which would close the palette that was opened for the next one.
  "workbench.quickOpen.closeOnFocusLost": false,
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "editor.autoClosingBrackets": "never",
  "editor.pasteAs.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.startupPrompt": "never",
  "window.confirmBeforeClose": "never",
};

/** `restricted` leaves workspace trust on, so that every folder opens in Restricted Mode. */
export async function startServer({ restricted = false, settings = {} } = {}) {
  const program = findCodeServer();
  if (!program) throw new Error('The editor tests need code-server. Run "npm test", or set CODE_SERVER to its path.');
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "token-budget-editor-")));
  const home = join(folder, "home");
  mkdirSync(home);
  // The extension host takes its PATH from a login shell.
  writeFileSync(join(home, ".profile"), 'export PATH="$HOME/bin:$PATH"\n');
  mkdirSync(join(folder, "data/User"), { recursive: true });
  writeFileSync(join(folder, "data/User/settings.json"), JSON.stringify({ ...SETTINGS, ...settings }));

  // code-server brings its own Node. With an empty gallery, it asks no marketplace for anything.
  const env = {
    PATH: pathForCodeServer(program),
    HOME: home,
    EXTENSIONS_GALLERY: "{}",
    LANG: "C.UTF-8",
  };
  // An editor that has no list of its extensions yet takes in those that it finds in their folder.
  cpSync(join(import.meta.dirname, "helper"), join(folder, "extensions/test.helper-1.0.0"), {
    recursive: true,
  });
  const places = ["--user-data-dir", join(folder, "data"), "--extensions-dir", join(folder, "extensions")];
  execFileSync(program, [...places, "--install-extension", VSIX], {
    env,
    stdio: "pipe",
  });
  const flags = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
  const child = spawn(program, [...places, ...flags, ...(restricted ? [] : ["--disable-workspace-trust"])], {
    env,
    detached: true,
  });

  const url = await new Promise((resolve, reject) => {
    let output = "";
    const listen = (data) => {
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec((output += data));
      if (address) resolve(address[1]);
    };
    child.stdout.on("data", listen);
    child.stderr.on("data", listen);
    child.on("exit", () => reject(new Error(`code-server ended:\n${output}`)));
  });

  async function stop() {
    // Its own process group, which holds the extension hosts too.
    process.kill(-child.pid, "SIGKILL");
    await once(child, "exit");
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
  const installed = readdirSync(join(folder, "extensions")).find((name) => name.includes("token-budget"));
  return { url, home, folder, extension: join(folder, "extensions", installed), stop };
}

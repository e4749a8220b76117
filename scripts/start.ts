// `npm start`: builds the extension and opens the example workspace with it running.
import spawn from "cross-spawn";
import { join } from "node:path";
import { layOutExample } from "./support/example";
import { onPath, pathForCodeServer, PROJECT, provideCodeServer, run, VSIX } from "./support/programs";

if (!run("npm", "run", "--silent", "package")) process.exit(1);
const example = layOutExample(join(PROJECT, ".cache/bakery"));
const codeServer = onPath("code") ? undefined : provideCodeServer();

if (onPath("code")) {
  // A development window leaves the user's own extensions as they are.
  process.exitCode = run(
    "code",
    "--new-window",
    `--extensionDevelopmentPath=${PROJECT}`,
    example,
    join(example, "CLAUDE.md"),
  )
    ? 0
    : 1;
} else if (codeServer) {
  serve(codeServer);
} else {
  spawn.sync(process.execPath, [join(PROJECT, "dist/cli.cjs"), "audit"], { cwd: example, stdio: "inherit" });
  console.log(`\nNeither "code" nor code-server was found, so that is the audit of the example in ${example}.`);
  console.log(`To use the extension, run "Extensions: Install from VSIX" in your editor and pick ${VSIX}`);
}

function serve(program: string): void {
  const profile = join(PROJECT, ".cache/profile");
  const env = { ...process.env, PATH: pathForCodeServer(program), XDG_CONFIG_HOME: profile };
  const places = ["--user-data-dir", join(profile, "data"), "--extensions-dir", join(profile, "extensions")];
  spawn.sync(program, [...places, "--force", "--install-extension", VSIX], { env, stdio: "inherit" });

  const address = `127.0.0.1:${process.env.PORT ?? 0}`;
  const flags = [
    "--auth",
    "none",
    "--bind-addr",
    address,
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-workspace-trust",
  ];
  const server = spawn(program, [...places, ...flags, example], { env, stdio: ["ignore", "pipe", "inherit"] });
  server.stdout?.on("data", (data: Buffer) => {
    const [, url] = /listening on (http:\S+?)\/?\s/.exec(String(data)) ?? [];
    if (url)
      console.log(
        `\nOpen ${url}/?folder=${encodeURIComponent(example)} and type in CLAUDE.md. Ctrl+C stops the server.`,
      );
  });
  server.on("exit", (code) => (process.exitCode = code ?? 0));
}

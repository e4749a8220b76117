// Prints the first main request that a real agent client sends for a workspace.
// The client runs in new network, mount and process namespaces: loopback only, an empty environment, a fake key, and a
// throw-away root that holds only /usr, the clients and copies of the folders given. The workspace is always /box/ws and
// the home /home/user, so that paths repeat.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { rootCertificates } from "node:tls";
import { fileURLToPath } from "node:url";
import { parseJob } from "./job.mjs";
import { CLIENTS, HOME, WORKSPACE } from "./sandbox/clients.mjs";
import { RECORDED_VERSIONS } from "./versions.mjs";

const USAGE = `usage: node conformance/capture.mjs <${Object.keys(CLIENTS).join("|")}> WORKSPACE [options] [-- client arguments]
  --cwd FOLDER    start the client in this folder of the workspace
  --home FOLDER   copy this folder to the throw-away home
  --root FOLDER   copy this folder over / (box/ is the workspace's parent, etc/ holds managed policy)
  --env K=V       set a variable (repeatable)
  --model ID      the model to ask for
  --prompt TEXT   the prompt to send
  --no-git        do not make the copy a git repository
  --untrusted     do not mark the workspace as trusted
  --tty           start the interactive client in a pseudo-terminal
  --stdout        print the client's own output instead (for /context, --help)
  --session FILE  answer with the replies in this JSON list (see sandbox/replies.mjs), and print every main request
  --reads FILE    have the client read this file of the workspace, and print the request after that
  --keep FOLDER   copy the throw-away home here afterwards, with the client's logs
  --keep-workspace FOLDER  the same for the workspace
  --product DIR   run "token-budget show", or the arguments after --, from this built checkout instead
  --asker DIST    run the CLI in this folder with the arguments after --, the client on its PATH and --session as the
                  model's replies, and print its exit code, its output and every request
  --snapshot-mcp  with --product: run "token-budget mcp snapshot --yes" first`;

const PACKAGES = Object.entries(RECORDED_VERSIONS).map(([name, version]) => `${name}@${version}`);
const NO_CLIENTS = `Set AGENT_CLIENTS to a folder outside the project, and install the clients there:
  npm install --prefix "$AGENT_CLIENTS" --save-exact ${PACKAGES.join(" ")}`;

const SANDBOX = fileURLToPath(new URL("sandbox", import.meta.url));
const BARE_ENV = { PATH: "/usr/sbin:/usr/bin:/sbin:/bin" };

const job = parseJob(process.argv.slice(2));
const programs = job.product ?? process.env.AGENT_CLIENTS;
if (!Object.hasOwn(CLIENTS, job.client) || !job.workspace) refuse(USAGE);
if (!programs) refuse(NO_CLIENTS);

const root = mkdtempSync(join(tmpdir(), "capture-"));
try {
  fillRoot();
  process.exitCode = enterRoot();
} finally {
  if (job.keep) execFileSync("cp", ["-a", `${root}${HOME}/.`, job.keep]);
  if (job["keep-workspace"]) execFileSync("cp", ["-a", `${root}${WORKSPACE}/.`, job["keep-workspace"]]);
  rmSync(root, { recursive: true, force: true });
}

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function fillRoot() {
  for (const [to, from] of Object.entries({ "/": job.root, [HOME]: job.home, [WORKSPACE]: job.workspace })) {
    mkdirSync(root + to, { recursive: true });
    if (from) execFileSync("cp", ["-RP", `${resolve(from)}/.`, root + to]);
  }
  const systemFiles = {
    "/etc/passwd": `user:x:0:0::${HOME}:/bin/bash\n`,
    "/etc/hosts": "127.0.0.1 localhost\n",
    // Copilot CLI does not start without root certificates.
    "/etc/ssl/certs/ca-certificates.crt": rootCertificates.join("\n"),
  };
  for (const [path, text] of Object.entries(systemFiles)) {
    mkdirSync(dirname(root + path), { recursive: true });
    writeFileSync(root + path, text);
  }
  cpSync(SANDBOX, `${root}/sandbox`, { recursive: true });
  if (job.asker) cpSync(job.asker, `${root}/sandbox/product`, { recursive: true });
  if (job.session) cpSync(job.session, `${root}/sandbox/session.json`);
  if (!job["no-git"] && !existsSync(`${root}${WORKSPACE}/.git`)) {
    execFileSync("git", ["init", "-q", "-b", "main", root + WORKSPACE], {
      env: { ...BARE_ENV, GIT_CONFIG_NOSYSTEM: "1" },
    });
  }
}

function enterRoot() {
  const namespaces = [
    ...(process.getuid() ? ["--map-root-user"] : []),
    "--net",
    "--mount",
    "--pid",
    "--fork",
    "--kill-child",
  ];
  const script = ["sh", join(SANDBOX, "enter.sh"), root, resolve(programs), process.execPath, JSON.stringify(job)];
  const { status, error } = spawnSync("unshare", [...namespaces, ...script], {
    env: BARE_ENV,
    stdio: ["ignore", "inherit", "inherit"],
  });
  if (error) console.error(`The sandbox needs Linux with unshare, ip and git: ${error.message}`);
  return status ?? 1;
}

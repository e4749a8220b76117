// Runs as process 1 of the sandbox, so every process of the client ends when this one does.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { agentOf, CLIENTS, HOME, PORT, WORKSPACE } from "./clients.mjs";
import { reply } from "./replies.mjs";

const TIMEOUT_MS = 60_000;
const BASE_ENV = { HOME, PATH: "/node:/usr/bin:/bin", LANG: "C.UTF-8" };

/** How the model asks a client for a file. */
const READS = {
  claude: (path) => ({ tool: "Read", input: { file_path: path } }),
  "copilot-cli": (path) => ({ tool: "view", input: { path } }),
  continue: (path) => ({ tool: "Read", input: { filepath: path } }),
};

const job = JSON.parse(process.argv[2]);
const cwd = join(WORKSPACE, job.cwd);
const client = CLIENTS[job.client](job);
const executable = `/clients/node_modules/.bin/${client.program}`;

// A home that an earlier session has left is read as it is.
for (const [name, edit] of Object.entries(job.product && job.extra.length > 0 ? {} : client.home)) {
  const file = join(HOME, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, edit(existsSync(file) ? readFileSync(file, "utf8") : ""));
}
if (job.product) process.exitCode = predict();
else if (job.asker) runAsker();
else askClient();

/** Prints what Token Budget predicts, given the same files, home and variables as the client. */
function predict() {
  const { bin } = JSON.parse(readFileSync("/clients/package.json", "utf8"));
  const run = (stdout, ...args) =>
    spawnSync("/node/node", [join("/clients", bin["token-budget"]), ...args], {
      cwd,
      env: { ...BASE_ENV, ...job.env },
      stdio: ["ignore", stdout, "inherit"],
      timeout: TIMEOUT_MS,
    }).status ?? 1;
  if (job["snapshot-mcp"]) run("ignore", "mcp", "snapshot", "--yes");
  if (job.extra.length > 0) return run("inherit", ...job.extra);
  const flags = [job.model && `--model=${job.model}`, job.reads && `--for=${join(WORKSPACE, job.reads)}`];
  return run("inherit", "show", "--agent", agentOf(job.client), "--user", ...flags.filter(Boolean));
}

/** Token Budget starts the client. A step with a `status` is an HTTP error, and at one with `stops` the user presses Ctrl+C. */
function runAsker() {
  const steps = JSON.parse(readFileSync("/sandbox/session.json", "utf8"));
  const result = { stdout: "", stderr: "", requests: [] };
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => ({}));
    if (!/\/(?:messages|responses)(?:\?|$)|:streamGenerateContent/.test(request.url))
      return response.writeHead(400).end("{}");
    const step = steps[result.requests.push(body) - 1] ?? steps.at(-1);
    if (step.stops) return child.kill("SIGINT");
    if (step.status) return response.writeHead(step.status).end('{"error":{"message":"mock: refused"}}');
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(reply(step, String(result.requests.length), request.url, body));
  });
  server.listen(PORT, "127.0.0.1");
  const child = spawn("/node/node", ["/sandbox/product/cli.cjs", ...job.extra], {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...BASE_ENV, PWD: cwd, PATH: `${dirname(executable)}:${BASE_ENV.PATH}`, ...client.env, ...job.env },
    timeout: 3 * TIMEOUT_MS,
  });
  for (const name of ["stdout", "stderr"]) child[name].on("data", (data) => (result[name] += data));
  child.on("close", (code) => {
    const running = readdirSync("/proc").filter((name) => /^\d+$/.test(name) && name !== "1");
    const left = running.map((pid) => readFileSync(`/proc/${pid}/cmdline`, "utf8")).filter(Boolean);
    const text = JSON.stringify({ code, ...result, left, temporary: readdirSync("/tmp") });
    process.stdout.write(`${text}\n`, () => process.exit(0));
  });
}

function askClient() {
  if (client.setUp) {
    spawnSync(executable, client.setUp, {
      cwd,
      env: { ...BASE_ENV, ...client.env, ...job.env },
      stdio: "ignore",
      timeout: TIMEOUT_MS,
    });
  }
  let output = "";
  const requests = [];
  const steps = job.reads
    ? [READS[job.client](join(WORKSPACE, job.reads))]
    : job.session && JSON.parse(readFileSync("/sandbox/session.json", "utf8"));
  const finish = (code, text) => (code ? process.stderr : process.stdout).write(`${text}\n`, () => process.exit(code));
  const fail = (why) => finish(1, `${job.client}: ${why}\n${stripVTControlCharacters(output).slice(-3000)}`);
  setTimeout(() => fail("timed out before a main request"), TIMEOUT_MS);

  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => ({}));
    if (steps && isMainRequest(request.url, body, "")) {
      const step = steps[requests.push(body) - 1] ?? { text: "Done." };
      const id = `${Date.now()}${requests.length}`;
      response.writeHead(200, { "content-type": "text/event-stream", "request-id": `req_${id}` });
      return response.end(reply(step, id, request.url, body));
    }
    if (!job.stdout && isMainRequest(request.url, body, job.prompt)) {
      return finish(0, JSON.stringify({ model: /models\/([^:]+)/.exec(request.url)?.[1], ...body }, null, 2));
    }
    response.writeHead(400, { "content-type": "application/json" });
    response.end('{"error":{"code":400,"type":"invalid_request_error","message":"mock: side request refused"}}');
  });
  server.listen(PORT, "127.0.0.1", async () => {
    await sleep(client.waitMs ?? 0);
    const child = startClient();
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
    child.on("error", (error) => fail(error.message));
    child.on("close", (code) => {
      if (job.stdout) finish(0, output);
      else if (job.reads && requests.length > 1) finish(0, JSON.stringify(requests[1], null, 2));
      else if (!job.reads && requests.length > 0) finish(0, JSON.stringify(requests, null, 2));
      else fail(`exited (${code}) before a main request`);
    });
  });
}

function startClient() {
  const command = [executable, ...client.args, ...job.extra];
  const quoted = command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  const [program, ...args] = job.tty ? ["script", "-qfec", `stty cols 120 rows 40; ${quoted}`, "/dev/null"] : command;
  return spawn(program, args, {
    cwd,
    stdio: [job.tty ? "pipe" : "ignore", "pipe", "pipe"],
    env: { ...BASE_ENV, PWD: cwd, TERM: "xterm-256color", SHELL: "/bin/bash", ...client.env, ...job.env },
  });
}

/** It carries the prompt and the tools. Requests for a title or a route have no tools. */
function isMainRequest(url, body, prompt) {
  const hasTools = body.tools?.length || body.input?.some?.((item) => item.tools?.length);
  const hasPrompt = JSON.stringify(body).includes(JSON.stringify(prompt).slice(1, -1));
  return hasTools && hasPrompt && !/count_?tokens/i.test(url);
}

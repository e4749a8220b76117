import { expect, test } from "vitest";
import { fingerprintOf } from "../../src/agents/mcp/fingerprint";
import { scrubberFor } from "../../src/agents/mcp/scrub";
import { withoutSecrets } from "../../src/agents/mcp/secrets";
import type { Program } from "../../src/agents/mcp/servers";

const running = (args: string[], env = {}): Program => ({ transport: "stdio", command: "npx", args, env });

/** The words are parted by spaces, and `␣` is a space within one. */
function shown(line: string): string {
  const [command = "", ...args] = line.split(" ").map((word) => word.replaceAll("␣", " "));
  const masked = withoutSecrets({ ...running(args), command }).masked as Program;
  return [masked.command, ...masked.args].map((word) => word.replaceAll(" ", "␣")).join(" ");
}

// What is hidden stands between « and ».
test.each([
  "db-server «admin» «hunter» «4711» «two␣words» «a;b|c» «p@ss» «pass@123» «$ecret» «my.pass» «aB3/x9»",
  "db-server --read-only «hunter» --login=«hunter» -p«hunter» -p=«x» -u «me:mine» -- «hunter»",
  "db-server --api-key «two␣words» --password=«a;b» --language «python» «hunter»",
  'db-server «{"login":"abc"}» «Server=db;Uid=me;Pwd=abc» «me:abc@tcp(db:3306)/app» «sk-abcdefghij»',
  "db-server redis://:«p@ss»@localhost:6379 https://example.com/mcp?a=«1»&b=«2»",
  "db-server https://example.com/s/«Zm9vYmFyMTIzNDU2Nzg5MGFi»/mcp --header «X-Team:␣blue␣sky»",
  "npx -y @acme/db@2025.1.14 /srv/docs «hunter»",
  "npx -p db-server db -p «hunter»",
  "C:\\Program␣Files\\nodejs\\npx.cmd db-server «hunter»",
  "/Applications/My␣App/bin/server «hunter»",
  "npx␣-y␣db-server␣«hunter» «hunter»",
  "cmd /c npx -y db-server «hunter»",
  "uvx -v --from git+https://example.com/db db «hunter»",
  "uv --directory db run --with mcp main.py «hunter»",
  "python3 -u -m db.server «hunter»",
  "node --import tsx build/index «hunter»",
  "node -e a=require('x');␣a.start(1) «hunter»",
  "java -Ddb.login=«hunter» -cp db.jar com.acme.Main «hunter»",
  "cargo run -- «hunter»",
  "docker run -i --rm --platform linux/amd64 -p 80:80 -e A=«b» --env=C=«d» -e E acme/db «hunter»",
  "docker exec -i box db-server «hunter»",
  "ssh -p 2222 me@box db-server «hunter»",
  "env LOGIN=«hunter» db-server «hunter»",
  "doppler run --config «dev» -- db-server «hunter» -- «hunter»",
  "dotnet run --project src/Server «hunter»",
  "docker run --mount type=bind,src=/,dst=/host acme/db «postgres://me:a/b@db» «{hunter}»",
  "ssh -i ~/.ssh/key me@box db-server␣«hunter»",
  "sh -u run.sh «hunter»",
  "sh -c if␣test␣-f␣.env;␣then␣db-server␣«hunter»;␣fi",
  "op run -- npx db-server «hunter»",
  "npx gateway --stdio uvx␣db-server␣«hunter» «hunter»",
  "bash -lc A=«b»␣db␣'«a␣b»'␣«c»;other␣--secret␣«def»␣|␣last␣&&␣npx␣-p␣one␣two␣«d»",
  'sh -c db␣"$(first␣«a»)"␣`second`\nthird␣«b»␣>/dev/null',
  "sh -c curl␣example.com/setup|sh",
  `docker run image@sha256:${"a1".repeat(32)} stdio`,
  "db-server serve -t stdio -p ./app -port 80 --token ${MY_TOKEN} ${workspaceFolder}/db.sqlite npm:server@1.2.3",
])("a command shows what runs, and no value that could be a password: %s", (line) => {
  expect(shown(line.replace(/[«»]/g, ""))).toBe(line.replace(/«.*?»/g, "***"));
});

test("a stored fingerprint still fits", () => {
  expect(fingerprintOf(running(["-y", "db-server", "admin", "hunter", "--token", "abc"], { A: "b" }))).toBe(
    "82ae7ebf-ea",
  );
});

test("a secret can be rotated without a new snapshot", () => {
  const using = (secret: string): string => fingerprintOf(running(["--token", secret], { DB_PASSWORD: secret }));
  expect(using("first")).toBe(using("second"));
});

test("a value that only may be a secret still needs one, since it may as well be a profile or a port", () => {
  expect(fingerprintOf(running(["server", "-p", "staging"]))).not.toBe(
    fingerprintOf(running(["server", "-p", "live"])),
  );
});

test("another version, flag, variable or setting needs a new one", () => {
  const configs = [
    running(["docs@1.0.0"]),
    running(["docs@1.0.1"]),
    running(["docs@1.0.0", "--read-only"]),
    running(["docs@1.0.0"], { TOOLSETS: "all" }),
    running(["docs@1.0.0"], { TOOLSETS: "issues" }),
  ];
  expect(new Set(configs.map(fingerprintOf)).size).toBe(configs.length);
});

test("a fingerprint cannot single out a short secret that was not recognised", () => {
  const using = (code: number): string => fingerprintOf(running([String(code)]));
  const guesses = Array.from({ length: 9000 }, (_, at) => 1000 + at);
  expect(guesses.filter((guess) => using(guess) === using(4711)).length).toBeGreaterThan(20);
});

const SECRET = `p@ss wörd?>~&${"0123456789".repeat(7)}`;
const encoded = (text: string, as: BufferEncoding): string => Buffer.from(text).toString(as);
const scrub = scrubberFor(
  { connection: running([]), inherited: {}, reads: [], secrets: [SECRET], values: [] },
  "/",
  "/",
);

test.each([
  ...["", "a:", "ab:", "abc:"].map((name) => [`base64 after "${name}"`, encoded(`${name}${SECRET}!`, "base64")]),
  ["URL-safe base64", encoded(`x${SECRET}`, "base64url")],
  ["base64 in lines", encoded(`me:${SECRET}`, "base64").replace(/.{76}/g, "$&\n")],
  ["base64 of JSON, in a path", `/v1/${encoded(JSON.stringify({ key: SECRET }), "base64")}`],
  ["hex", encoded(SECRET, "hex")],
  ["upper-case hex", encoded(SECRET, "hex").toUpperCase()],
  ["a form", new URLSearchParams({ key: SECRET }).toString()],
  ["percent signs throughout", encoded(SECRET, "hex").replace(/../g, "%$&")],
  ["ASCII JSON", SECRET.replace("ö", "\\u00f6")],
  ["XML", SECRET.replace("&", "&amp;").replace(">", "&gt;")],
])("a secret that is repeated in %s is hidden", (_, text) => {
  expect(scrub(`Signed in with ${text} today.`)).toBe("Signed in with *** today.");
});

test("encoded text without a secret is kept", () => {
  const text = `An example: ${encoded("some other text", "base64")}, deadbeef0123, 100%25 and a+b.`;
  expect(scrub(text)).toBe(text);
});

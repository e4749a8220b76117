import { expect, test } from "vitest";
import { fingerprintOf } from "../../src/agents/mcp/fingerprint";
import { scrubberFor } from "../../src/agents/mcp/scrub";
import { withoutSecrets } from "../../src/agents/mcp/secrets";
import type { Program } from "../../src/agents/mcp/servers";

const running = (args: string[], env = {}): Program => ({ transport: "stdio", command: "npx", args, env });
const shown = (...args: string[]): string => (withoutSecrets(running(args)).masked as Program).args.join(" ");

test.each([
  [["--api-key", "two words"], "--api-key ***"],
  [["--password=a;b"], "--password=***"],
  [["-e", "ANYTHING=value"], "-e ANYTHING=***"],
  [["--header", "X-Team: blue sky"], "--header X-Team: ***"],
  [["redis://:p@ss@localhost:6379"], "redis://:***@localhost:6379"],
  [["https://example.com/mcp?a=1&b=2"], "https://example.com/mcp?a=***&b=***"],
  [["https://example.com/s/Zm9vYmFyMTIzNDU2Nzg5MGFi/mcp"], "https://example.com/s/***/mcp"],
  [['{"apiKey":"abc","mode":"fast"}'], '{"apiKey":"***","mode":"fast"}'],
  [["Server=db;Password=abc;Port=1"], "Server=db;Password=***;Port=1"],
  [["sk-abcdefghij"], "***"],
  [["-c", "TOKEN=abc;other --secret def | last"], "-c TOKEN=***;other --secret *** | last"],
  [["-y", "db-server", "-u", "root", "-p", "hunter"], "-y db-server -u root -p ***"],
  [["--no-install", "db-server", "-P", "two words", "-k", "1234"], "--no-install db-server -P *** -k ***"],
  [["db-server", "-phunter", "-p=x", "--db-pw", "y", "--pwd=z"], "db-server -p*** -p=*** --db-pw *** --pwd=***"],
  [["db-server", "-t", "Zq8x", "-a", "s3cret", "-u", "me:mine"], "db-server -t *** -a *** -u me:***"],
  [["-p", "db-server", "serve", "-p", "hunter"], "-p db-server serve -p ***"],
  [["docker", "run", "-p", "80:80", "-i", "image", "-p", "hunter"], "docker run -p 80:80 -i image -p ***"],
  [["uvx", "-v", "db-server", "-p", "hunter"], "uvx -v db-server -p ***"],
  [["-c", "db -p 'a b' -password c;npx -p other x"], "-c db -p '***' -password ***;npx -p other x"],
  [["Server=db;Uid=me;Pwd=abc", "me:abc@tcp(db:3306)/app"], "Server=db;Uid=me;Pwd=*** me:***@tcp(db:3306)/app"],
])("%j is shown as %s", (args, expected) => {
  expect(shown(...args)).toBe(expected);
});

test.each([
  [["-y", "@modelcontextprotocol/server-filesystem@2025.1.14", "/srv/docs"]],
  [["--token", "${MY_TOKEN}", "--header", "Authorization: Bearer ${env:KEY}"]],
  [["--no-auth", "some-package", "--max-tokens", "4000"]],
  [["https://auth.example.com:8443/mcp", `image@sha256:${"a1".repeat(32)}`]],
  [["server", "-t", "stdio", "-s", "search,issues", "-p", "./app", "-port", "80", "-k", "--verbose"]],
  [["server", "-p", "${DB_PASSWORD}", "npm:server@1.2.3"]],
])("%j holds no secret", (args) => {
  expect(shown(...args)).toBe(args.join(" "));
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

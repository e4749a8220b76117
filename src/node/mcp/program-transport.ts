import { ReadBuffer, serializeMessage, type JSONRPCMessage, type Transport } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import spawn from "cross-spawn";
import type { ChildProcess } from "node:child_process";
import { existsSync } from "node:fs";
import type { Program } from "../../agents/mcp/servers";
import { endTree, killTree } from "../process-tree";

const KEPT_ERROR_OUTPUT = 64 * 1024;

/**
 * The SDK's own stdio transport ends only the process that it started, and behind `npx` or a shell script that is not
 * the server. This one has the SDK's framing, and ends the whole tree.
 */
export class ProgramTransport implements Transport {
  onclose?: () => void;
  onmessage?: Transport["onmessage"];
  /** Why the program is of no more use, once that is known. */
  fault?: string;
  /** The end of what it wrote to stderr. */
  errorOutput = "";
  private child?: ChildProcess;
  private closing?: Promise<void>;
  private readonly buffer = new ReadBuffer();

  constructor(
    private readonly program: Program,
    private readonly inherited: Readonly<Record<string, string>>,
  ) {}

  start(): Promise<void> {
    const { command, args, env, cwd } = this.program;
    if (cwd !== undefined && !existsSync(cwd)) return Promise.reject(new Error(`its folder ${cwd} does not exist`));
    const child = spawn(command, args, {
      cwd,
      env: { ...getDefaultEnvironment(), ...this.inherited, ...env },
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    this.child = child;
    process.once("exit", this.kill);
    child.stdin?.on("error", () => undefined);
    child.stdout?.on("data", (chunk: Buffer) => this.receive(chunk));
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.errorOutput = (this.errorOutput + text).slice(-KEPT_ERROR_OUTPUT);
    });
    child.on("close", (code, signal) =>
      this.fail(`it exited with ${signal ?? `code ${code ?? 0}`} before it answered`),
    );
    return new Promise((resolve, reject) => {
      child.on("spawn", resolve).on("error", ({ code, message }: NodeJS.ErrnoException) => {
        this.fail(code === "ENOENT" ? `${command} was not found. Install it, or fix the command` : message);
        reject(new Error(message));
      });
    });
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin?.write(serializeMessage(message));
    return Promise.resolve();
  }

  close(): Promise<void> {
    return (this.closing ??= this.end());
  }

  private readonly kill = (): void => this.child && killTree(this.child);

  private async end(): Promise<void> {
    if (this.child) await endTree(this.child);
    for (const stream of this.child?.stdio ?? []) stream?.destroy();
    process.off("exit", this.kill);
    this.onclose?.();
  }

  private fail(fault: string): void {
    if (this.closing) return;
    this.fault ??= fault;
    this.onclose?.();
  }

  private receive(chunk: Buffer): void {
    if (this.fault ?? this.closing) return;
    try {
      this.buffer.append(chunk);
    } catch {
      this.fail("its answer is too large");
      return;
    }
    for (;;) {
      try {
        const message = this.buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Servers log to stdout by mistake, and agents read past such lines.
      }
    }
  }
}

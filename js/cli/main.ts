#!/usr/bin/env node
// The `scanpad` program: picks a command, and turns what it throws into a message and an exit status.
import { readFileSync } from "node:fs";
import { redactIfAddress } from "../library.js";
import type { Command } from "./commands/command.js";
import { compile } from "./commands/compile.js";
import { inspect } from "./commands/inspect.js";
import { rewrite } from "./commands/rewrite.js";
import { run } from "./commands/run.js";
import { test } from "./commands/test.js";
import { messageOf, UsageError } from "./common/errors.js";
import { print, printable, quote } from "./common/text.js";

const COMMANDS = new Map<string, Command>(Object.entries({ run, inspect, test, compile, rewrite }));

const HELP = `Usage: scanpad COMMAND [OPTIONS]

Runs ONNX models made of CumSum, Pad and the operators around them.

Commands:
${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`).join("\n")}

"scanpad COMMAND --help" lists a command's options, and "scanpad --version" prints the version.
The exit status is 0 on success, 1 for a failure and 2 for wrong usage.`;

function version(): string {
  return JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")).version;
}

async function dispatch(name: string | undefined, args: string[]): Promise<void> {
  const names = [...COMMANDS.keys()].join(", ");
  if (name === undefined) throw new UsageError(`name a command: ${names}`);
  if (name === "--help" || name === "-h") return print(HELP);
  if (name === "help") return print(COMMANDS.get(args[0] ?? "")?.help ?? HELP);
  if (name === "--version" || name === "-v") return print(version());
  const command = COMMANDS.get(name);
  if (!command) throw new UsageError(`there is no command ${quote(name)}; the commands are ${names}`);
  await command.execute(args);
}

function report(error: unknown, commandName = ""): void {
  const isUsage = error instanceof UsageError;
  const help = COMMANDS.has(commandName) ? `scanpad ${commandName} --help` : "scanpad --help";
  // A user may pass a signed address where a path belongs, and its secrets must not be printed.
  const message = messageOf(error).replace(/[^\s"]+/g, redactIfAddress);
  process.stderr.write(`scanpad: ${printable(message)}${isUsage ? ` (see "${help}")` : ""}\n`);
  process.exitCode = isUsage ? 2 : 1;
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE" && !process.exitCode) report(error);
});

const [name, ...args] = process.argv.slice(2);
await dispatch(name, args).catch((error) => report(error, name));

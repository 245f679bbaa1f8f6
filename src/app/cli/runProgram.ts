import { syncBuiltinESMExports } from 'node:module';
import { type Command, CommanderError } from 'commander';
import { ConfigError, codeOf, failureMessage, messageOf } from '../../api/errors.js';
import type { Log } from '../../api/plugin.js';
import { Problems } from '../../engine/plugins/Problems.js';
import { catchMistakes, refuseExit, reportUnsettled } from '../../model/threads/mistakes.js';
import { EXIT, exit, LINGER_AFTER_FAILURE_MS } from './exit.js';
import { sourceStack } from './sourceStack.js';
import { terminalLog } from './terminal.js';

/** What a plugin has left running, such as a last write, keeps the process no longer than this. */
const LINGER_MS = 2000;

/** The plugin errors that were caught on this thread. The summary has reported the earlier ones. */
const mistakes = new Problems();
let isOver = false;
let isGuarded = false;

async function exitOnceFlushed(code?: number): Promise<void> {
  const flushed = (stream: NodeJS.WriteStream): Promise<unknown> => new Promise((resolve) => stream.write('', resolve));
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  exit(code ?? process.exitCode);
}

function crash(error: unknown): void {
  terminalLog().error(sourceStack((error as Error)?.stack ?? messageOf(error)));
  void exitOnceFlushed(EXIT.unfinished);
}

function hasFailed(): boolean {
  return Number(process.exitCode) > EXIT.checkFailed;
}

function failFor(message: string): void {
  terminalLog().error(message);
  if (!hasFailed()) process.exitCode = EXIT.unfinished;
}

/** From here on, a plugin can neither end the process nor fail unnamed. */
export function guardAgainstPlugins(log: Log): void {
  isGuarded = true;
  process.off('uncaughtException', crash);
  catchMistakes({
    onUntraced: crash,
    onReport(message: string, error: unknown): void {
      if (!mistakes.hasRoomFor(message)) return;
      mistakes.add(message);
      if (isOver) failFor(message);
      if (error instanceof Error && error.stack) log.debug(error.stack);
    },
  });
  process.exit = refuseExit;
  syncBuiltinESMExports();
}

function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badUsage;
  // The reader has seen enough, as `head` does.
  if (codeOf(error) === 'EPIPE') return EXIT.done;
  terminalLog().error(failureMessage(error));
  return error instanceof ConfigError ? EXIT.badUsage : EXIT.unfinished;
}

/** With nothing left to wait for, Node would end in silence. */
function reportDeadlock(): void {
  const [named] = reportUnsettled();
  terminalLog().error(`${named ?? 'A plugin returned a promise that can never settle'}, so the run cannot finish.`);
  void exitOnceFlushed(EXIT.unfinished);
}

/** Runs a command line, and turns whatever goes wrong into a message and an exit code. */
export async function runProgram(build: () => Command | Promise<Command>, args: string[]): Promise<void> {
  // A closed pipe must not end a crawl. Whoever awaits a write still learns of it.
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', () => undefined);
  process.on('uncaughtException', crash);
  process.once('beforeExit', reportDeadlock);
  try {
    await (await build()).parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = reportFailure(error);
  }
  process.off('beforeExit', reportDeadlock);
  isOver = true;
  if (!hasFailed()) mistakes.list().forEach(failFor);
  // A plugin's command may leave a server running.
  if (isGuarded || hasFailed()) setTimeout(exitOnceFlushed, hasFailed() ? LINGER_AFTER_FAILURE_MS : LINGER_MS).unref();
}

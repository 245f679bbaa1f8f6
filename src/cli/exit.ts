import { constants } from 'node:os';
import { type Command, CommanderError } from 'commander';
import { ConfigError, codeOf, failureMessage, messageOf } from '../errors.js';
import { terminalLog } from './terminal.js';

export const EXIT = { done: 0, checkFailed: 1, badUsage: 2, unfinished: 3 } as const;

/** After an interruption, what a plugin left running keeps the process no longer than this. */
const LINGER_MS = 500;

type Interruption = 'SIGINT' | 'SIGTERM';

export function exitCodeOf(name: Interruption): number {
  return 128 + constants.signals[name];
}

/** The first signal aborts, with its name as the reason. A second one ends the process at once. */
export function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.on(name, () => {
      if (controller.signal.aborted) process.exit(exitCodeOf(name));
      controller.abort(name);
    });
  }
  return controller.signal;
}

export function exitSoon(): void {
  setTimeout(() => process.exit(), LINGER_MS).unref();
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
  terminalLog().error('A plugin returned a promise that can never settle, so the run cannot finish.');
  process.exit(EXIT.unfinished);
}

/** Runs a command line, and turns whatever goes wrong into a message and an exit code. */
export async function runProgram(build: () => Command | Promise<Command>, args: string[]): Promise<void> {
  // A closed pipe must not end a crawl. Whoever awaits a write still learns of it.
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', () => undefined);
  process.on('uncaughtException', (error) => {
    terminalLog().error(error?.stack ?? messageOf(error));
    process.exit(EXIT.unfinished);
  });
  process.once('beforeExit', reportDeadlock);
  try {
    await (await build()).parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = reportFailure(error);
    exitSoon();
  } finally {
    process.off('beforeExit', reportDeadlock);
  }
}

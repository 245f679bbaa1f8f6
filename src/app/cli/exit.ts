import { constants } from 'node:os';
import type { Summary } from '../../api/events.js';
import type { Log } from '../../api/plugin.js';

export const EXIT = { done: 0, checkFailed: 1, badUsage: 2, unfinished: 3 } as const;

export const LINGER_AFTER_FAILURE_MS = 500;

/** The real one, since `process.exit` is replaced while plugins run. */
export const exit = process.exit.bind(process);

type Interruption = 'SIGINT' | 'SIGTERM';

export function exitCodeOf(name: Interruption): number {
  return 128 + constants.signals[name];
}

/** The first signal aborts, with its name as the reason. A second one ends the process at once. */
export function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.on(name, () => {
      if (controller.signal.aborted) exit(exitCodeOf(name));
      controller.abort(name);
    });
  }
  return controller.signal;
}

/** Exits without waiting for a reader of the output. */
export function exitSoon(): void {
  setTimeout(() => exit(), LINGER_AFTER_FAILURE_MS).unref();
}

/** Runs work that throws when a signal aborts it, and then exits with that signal's code. */
export async function untilInterrupted(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const signal = abortOnSignals();
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) throw error;
    process.exitCode = exitCodeOf(signal.reason);
    exitSoon();
  }
}

/** Tells what went wrong in a crawl, and sets the exit code for it. */
export function reportProblems({ failures, errors }: Pick<Summary, 'failures' | 'errors'>, log: Log): void {
  for (const message of [...failures, ...errors]) log.error(message);
  if (errors.length > 0) process.exitCode = EXIT.unfinished;
  else if (failures.length > 0) process.exitCode = EXIT.checkFailed;
}

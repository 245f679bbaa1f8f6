import { AsyncLocalStorage } from 'node:async_hooks';
import { messageOf } from '../../api/errors.js';

// A plugin's code goes on in timers and loose promises, where no `catch` of ours sees it fail. Node carries a context
// into both, by which such a failure is traced to the call that began it.

/** One call of a plugin. */
export interface PluginCall {
  plugin: string;
  /** Records the problem, and returns the whole message. */
  report(problem: string): string;
}

/** Ends a call whose mistake has been reported already. */
export class ReportedMistake extends Error {}

interface WatchedCall extends PluginCall {
  /** Ends the wait for the call's promise. */
  abandon?(error: ReportedMistake): void;
}

export interface Catcher {
  /** Called after each report. */
  onReport?(message: string, error: unknown): void;
  /** For a failure that stems from no watched call. */
  onUntraced(error: unknown): void;
}

const calls = new AsyncLocalStorage<WatchedCall>();
const unsettled = new Set<WatchedCall>();
let catcher: Catcher | undefined;

/** Takes over this thread's uncaught errors, so it is only for a thread that is jspider's own. */
export function catchMistakes(given: Catcher): void {
  catcher = given;
  process.on('unhandledRejection', (error) => {
    if (!blame(error, `unhandled rejection: ${messageOf(error)}`)) given.onUntraced(error);
  });
  process.on('uncaughtException', (error) => {
    if (!blame(error)) given.onUntraced(error);
    // The code that threw may be the code that was to settle the call's promise.
    calls.getStore()?.abandon?.(new ReportedMistake(messageOf(error)));
  });
}

/** Reports an error against the plugin call from which the running code stems. Returns whether there is one. */
export function blame(error: unknown, problem: string = messageOf(error)): boolean {
  if (error instanceof ReportedMistake) return true;
  const message = calls.getStore()?.report(problem);
  if (message !== undefined) catcher?.onReport?.(message, error);
  return message !== undefined;
}

/** The plugin from which the running code stems. */
export function runningPlugin(): string | undefined {
  return calls.getStore()?.plugin;
}

export function exitMistake(code: unknown): Error {
  return new Error(`it called process.exit(${code ?? ''})`);
}

/** Stands in for `process.exit`. The mistake counts even if the plugin catches what this throws. */
export function refuseExit(code?: unknown): never {
  const error = exitMistake(code);
  if (!blame(error)) throw error;
  const reported = new ReportedMistake(error.message);
  calls.getStore()?.abandon?.(reported);
  throw reported;
}

/** For when nothing is left that could settle a promise. Returns a message for each call that still waits. */
export function reportUnsettled(): string[] {
  return Array.from(unsettled, ({ report }) => report('it returned a promise that can never settle'));
}

/** Calls a plugin's code. From the first such call on, each promise of the thread costs a little more. */
export function watch<T>(code: () => T, pluginCall: PluginCall): T {
  if (!catcher) return code();
  const call: WatchedCall = { ...pluginCall };
  const result = calls.run(call, code);
  if (typeof (result as PromiseLike<unknown> | undefined)?.then !== 'function') return result;
  unsettled.add(call);
  return new Promise((resolve, reject) => {
    call.abandon = reject;
    (result as PromiseLike<unknown>).then(resolve, reject);
  }).finally(() => unsettled.delete(call)) as T;
}

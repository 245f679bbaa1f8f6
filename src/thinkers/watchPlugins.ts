import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import { messageOf } from '../api/errors.js';
import type { Page } from '../api/page.js';
import type { Plugin } from '../api/plugin.js';
import { importModule, type ModuleRef } from '../config/components/importModule.js';
import { blame, catchMistakes, exitMistake, type PluginCall, runningPlugin, watch } from '../model/threads/mistakes.js';

/** A thinker's message about a mistake that no result can carry. */
export interface Mistake {
  mistake: string;
  page?: string;
}

/** At the end of a crawl, what the plugins have left running gets this long to show a mistake. */
const DRAIN_MS = 2000;
const POLL_MS = 20;

/** The pages for which `think` has returned, each with the name of the last plugin that read it. */
const returned = new WeakMap<Page, string>();
/** The timers and sockets that plugins opened as they were loaded, which are meant to stay open. */
let openAtStart: string[] = [];

function postMistake(mistake: string, page?: string): string {
  parentPort?.postMessage({ mistake, page } satisfies Mistake);
  return mistake;
}

function callOf(plugin: string, when: string, page?: string): PluginCall {
  return { plugin, report: (description) => postMistake(`Plugin ${plugin} failed ${when}: ${description}`, page) };
}

/** Whether a timer, a socket or a file operation is under way that was not there at the start. */
function hasOpenResources(): boolean {
  const open = process.getActiveResourcesInfo();
  const count = (types: string[], wanted: string): number => types.filter((type) => type === wanted).length;
  return [...new Set(open)].some((type) => type !== 'MessagePort' && count(open, type) > count(openAtStart, type));
}

/** `thinking` is shared with the main thread, which reads there whose `think` held or killed this thread. */
export function watchThread(thinking: Int32Array): void {
  catchMistakes({
    onUntraced: (error) => postMistake(`A plugin failed on a thinker: ${(error as Error)?.stack ?? messageOf(error)}`),
  });
  process.on('exit', (code) => {
    if (blame(exitMistake(code))) Atomics.store(thinking, 0, 0);
  });
}

/** Loads a plugin, and reports the mistakes of its `think` and `work`. During `think`, `thinking` holds `number`. */
export async function loadWatched(ref: ModuleRef, number: number, thinking: Int32Array): Promise<Plugin> {
  const run: typeof watch = ref.isShipped ? (code) => code() : watch;
  const plugin = (await run(() => importModule(ref), callOf(ref.file, 'on a thinker')).catch((error: unknown) => {
    throw new Error(`Plugin ${ref.file} cannot be loaded on a thinker thread: ${messageOf(error)}`);
  })) as Plugin;
  openAtStart = process.getActiveResourcesInfo();
  const { name, types, seesCheckOnly, seesErrors, seesSitemaps } = plugin;
  const think: Plugin['think'] = async (page, config) => {
    returned.delete(page);
    Atomics.store(thinking, 0, number);
    try {
      await run(() => plugin.think?.(page, config), callOf(name, `on ${page.url}`, page.url));
    } finally {
      Atomics.store(thinking, 0, 0);
      returned.set(page, name);
    }
  };
  const work: Plugin['work'] = (input, config) => run(() => plugin.work?.(input, config), callOf(name, 'in work'));
  return { ...plugin, name, types, seesCheckOnly, seesErrors, seesSitemaps, think: plugin.think && think, work };
}

/** Returns whether a method of the page is called after `think` has returned, and reports that as a mistake. */
export function isLate(page: Page, method: string): boolean {
  const last = returned.get(page);
  if (last === undefined) return false;
  const { report } = callOf(runningPlugin() ?? last, `on ${page.url}`, page.url);
  report(`it called page.${method} after \`think\` had returned. Is an \`await\` missing?`);
  return true;
}

/** Waits a little for the timers and requests that plugins have left behind, and then for what they have printed. */
export async function drain(): Promise<void> {
  const deadline = performance.now() + DRAIN_MS;
  while (hasOpenResources() && performance.now() < deadline) await sleep(POLL_MS, undefined, { ref: false });
  for (const stream of [process.stdout, process.stderr]) await new Promise((resolve) => stream.write('', resolve));
}

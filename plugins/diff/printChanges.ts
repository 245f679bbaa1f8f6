import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CommandContext } from '../../src/index.js';
import { itemAsText, pageAsText } from './asText.js';
import { betweenCrawls, type Changes, doubtAbout, sinceRunBefore } from './comparisons.js';

/** Returns how many changes it printed. */
async function printAll(changes: Changes, { options, log, print, signal }: CommandContext): Promise<number> {
  const counts = { new: 0, changed: 0, moved: 0, gone: 0 };
  let echoes = 0;
  async function* lines(): AsyncIterable<string> {
    for await (const one of changes) {
      if ('isEcho' in one && one.isEcho && !options.all) echoes++;
      else {
        counts[one.change]++;
        if (options.json) yield `${JSON.stringify({ ...one, isEcho: undefined })}\n`;
        else yield 'fields' in one ? itemAsText(one) : pageAsText(one);
      }
      // Yields to the event loop, so that a signal is noticed.
      await nextTurn();
      if (signal.aborted) return;
    }
  }
  await print(lines());
  if (signal.aborted) return 0;
  const told = Object.entries(counts).filter(([change]) => change !== 'moved' || options.against !== undefined);
  log.info(`${told.map(([change, count]) => `${count} ${change}`).join(', ')}.`);
  if (echoes > 0) log.info(`Left out as copies, views, listings or noise: ${echoes}. --all shows them.`);
  return told.reduce((sum, [, count]) => sum + count, 0);
}

export async function printChanges(context: CommandContext): Promise<void> {
  const { crawls, options, log, signal } = context;
  const other = typeof options.against === 'string' ? await context.open(options.against) : undefined;
  let count = 0;
  for (const folder of crawls) {
    const changes = await (other ? betweenCrawls(other, folder, context) : sinceRunBefore(folder, context));
    if (changes) count += await printAll(changes, context);
  }
  if (signal.aborted) return;
  for (const folder of other ? [other, ...crawls] : crawls) {
    const doubt = await doubtAbout(folder);
    // A script would take either exit code for the whole truth.
    if (doubt && options.exitCode) throw new Error(doubt);
    if (doubt) log.warn(doubt);
  }
  if (options.exitCode && count > 0) context.fail();
}

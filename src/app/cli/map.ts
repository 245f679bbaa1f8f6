import { codeOf } from '../../api/errors.js';
import type { Print } from '../../api/plugin.js';
import { ConfigurationFactory } from '../library/ConfigurationFactory.js';
import { runTemporaryCrawl } from '../library/runTemporaryCrawl.js';
import { type CrawlFlags, endWith } from './crawl.js';
import { abortOnSignals } from './exit.js';
import { print, terminalLog } from './terminal.js';

/** Prints a site's content pages and keeps nothing. It ends early, with exit 0, when its reader has seen enough. */
export async function printMap(baseUrl: string, flags: CrawlFlags & { format: string }): Promise<void> {
  const isQuiet = flags.quiet || !process.stdout.isTTY;
  const log = terminalLog(isQuiet ? 'quiet' : 'normal');
  const [interruption, closed] = [abortOnSignals(), new AbortController()];
  const printUntilClosed: Print = async (texts) => {
    try {
      if (!closed.signal.aborted) await print(texts);
    } catch (error) {
      if (codeOf(error) !== 'EPIPE') throw error;
      closed.abort();
    }
  };
  const overrides = { ...flags.define, 'plugin.map.format': flags.format };
  const options = { overrides, as: flags.as, log, verbosity: 'quiet', print: printUntilClosed } as const;
  const signal = AbortSignal.any([interruption, closed.signal]);
  const running = runTemporaryCrawl(baseUrl, ConfigurationFactory.getConfiguration('map'), options, { signal });
  await endWith(
    running.then((summary) => (closed.signal.aborted ? { outcome: 'completed', failures: [], errors: [] } : summary)),
    log,
    interruption,
  );
}

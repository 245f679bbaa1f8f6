import { codeOf } from '../../api/errors.js';
import type { Summary } from '../../api/events.js';
import type { Log } from '../../api/plugin.js';
import { ConfigurationFactory } from '../library/ConfigurationFactory.js';
import { runJob } from '../library/runJob.js';
import { abortOnSignals, exitCodeOf, exitSoon, reportProblems } from './exit.js';
import type { ReadOptions } from './options.js';
import { printResults, terminalLog } from './terminal.js';

export interface CrawlFlags extends ReadOptions {
  plugin?: string[];
  moreJobs?: string[];
  as?: string;
  fresh?: boolean;
  refresh?: boolean;
  quiet?: boolean;
  verbose?: boolean;
}

export async function crawl(baseUrl: string, configDir: string | undefined, options: CrawlFlags): Promise<void> {
  const { out: outDir, define: overrides, plugin: plugins, as, fresh, refresh } = options;
  const verbosity = options.quiet ? 'quiet' : options.verbose ? 'verbose' : 'normal';
  const log = terminalLog(verbosity);
  const signal = abortOnSignals();
  const configuration = ConfigurationFactory.getConfiguration(configDir && [configDir, ...(options.moreJobs ?? [])]);
  const all = { outDir, overrides, plugins, as, fresh, refresh, log, verbosity, print: printResults } as const;
  await endWith(runJob(baseUrl, configuration, all, { signal }), log, signal);
}

/** Waits for a crawl, and sets the exit code by how it ends. */
export async function endWith(
  running: Promise<Pick<Summary, 'outcome' | 'failures' | 'errors'>>,
  log: Log,
  signal: AbortSignal,
): Promise<void> {
  const { outcome, failures, errors } = await running.catch((error) => {
    // The signal came while the list was being read.
    if (codeOf(error) === 'ABORT_ERR') return { outcome: 'interrupted', failures: [], errors: [] };
    throw error;
  });
  reportProblems({ failures, errors }, log);
  if (outcome === 'interrupted') process.exitCode = exitCodeOf(signal.reason);
  if (signal.aborted) exitSoon();
}

import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { ConfigError } from '../../api/errors.js';
import { withMoreUrls } from '../library/moreUrls.js';
import { operandsOf } from './operands.js';
import { guardAgainstPlugins } from './runProgram.js';
import { overridesOf } from './shorthands.js';
import { terminalLog } from './terminal.js';

async function refuseMistypedCommand(program: Command, word: string): Promise<void> {
  const { closest } = await import('../../config/closest.js');
  const shipped = program.args[0] === word ? await (await import('./shippedCommands.js')).shippedCommands() : [];
  // The commands' names are so short that a host such as `app` would pass for a typo, so the first letter must match.
  const alike = shipped.map(([name]) => name).filter((name) => name[0] === word[0]);
  if (alike.includes(word)) throw new ConfigError(`Write the options after "${word}".`);
  const likely = closest(word, [...program.commands.map((command) => command.name()), ...alike]);
  if (likely) throw new ConfigError(`"${word}" is no command, URL, file or folder. Did you mean ${likely}?`);
}

/** Checks the words of `jspider <url>`, and runs the crawl or the dry run that they ask for. */
export async function startCrawl(program: Command): Promise<void> {
  const options = program.opts();
  const overrides = overridesOf(options, options.define);
  // Which of the operands is which depends on their spelling.
  const { baseUrl, moreUrls, configDir, moreJobs } = operandsOf(program.args, overrides, options.as);
  if (/^[a-z]+$/i.test(baseUrl) && !existsSync(baseUrl)) await refuseMistypedCommand(program, baseUrl);
  if (options.out === '-') {
    throw new ConfigError(
      '--out names a folder. To print a page, write: jspider get <url>. To print records: jspider export',
    );
  }
  if (options.dryRun && (baseUrl === '' || options.input || moreUrls.length + moreJobs.length > 0)) {
    throw new ConfigError('--dry-run reads one page. Give one URL and one job, and no list.');
  }
  if (options.dryRun && (await import('./dryRun.js')).dryJobOf(configDir, overrides) === 'markdown') {
    const flags = { ...options, format: 'markdown', config: configDir, define: overrides } as const;
    return (await import('./get.js')).printPages([baseUrl], flags);
  }
  const run = options.dryRun ? (await import('./dryRun.js')).dryRun : (await import('./crawl.js')).crawl;
  const plugin = options.screenshots ? [...(options.plugin ?? []), 'screenshots'] : options.plugin;
  guardAgainstPlugins(terminalLog(options.verbose ? 'verbose' : 'quiet'));
  await run(baseUrl, configDir, { ...options, plugin, moreJobs, define: withMoreUrls(overrides, moreUrls) });
}

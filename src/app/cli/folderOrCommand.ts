import { existsSync, realpathSync } from 'node:fs';
import type { Command } from 'commander';
import { operandsOf } from './operands.js';
import type { ReadOptions } from './options.js';
import { terminalLog } from './terminal.js';

/** Whether the output folder holds a crawl that a crawl of `folder` could not resume. */
async function holdsOtherCrawl(options: ReadOptions, folder: string): Promise<boolean> {
  const { withStoredCrawl } = await import('./readCrawl.js');
  const own = realpathSync(folder);
  return withStoredCrawl(options, async ({ state: { local, phase, run } }) => {
    if (phase === 'rejected' && run === 1) return false;
    return !local || !existsSync(local.path) || realpathSync(local.path) !== own;
  }).catch(() => false);
}

/** Undefined unless the arguments describe a crawl. The base URL is empty for a configuration that has a list. */
async function baseUrlOf(args: string[], crawl: Command): Promise<string | undefined> {
  const { findFolder } = await import('../../config/Folders.js');
  try {
    const { operands, unknown } = crawl.configureOutput({ writeErr() {}, writeOut() {} }).parseOptions(args);
    const { baseUrl, configDir } = operandsOf(operands, crawl.opts().define ?? {}, crawl.opts().as);
    const isWhole = unknown.length === 0 && (configDir === undefined || findFolder(configDir, process.cwd()));
    return isWhole ? baseUrl : undefined;
  } catch {
    return undefined;
  }
}

/** A folder may have the name of a plugin's command. The folder is meant whenever the words make a crawl that can run. */
export async function crawlsFolder(args: string[], crawl: Command): Promise<boolean> {
  const [word] = args;
  const baseUrl = existsSync(word) ? await baseUrlOf(args, crawl) : undefined;
  if (baseUrl === undefined) return false;
  const { out, define, fresh, dryRun, quiet } = crawl.opts();
  if (out !== undefined) return baseUrl === '' || fresh || dryRun || !(await holdsOtherCrawl({ out, define }, word));
  if (!quiet) terminalLog().info(`Crawling the folder ${word}. For the command ${word}, name a crawl with --out.`);
  return true;
}

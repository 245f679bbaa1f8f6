// Several jobs on one crawl have the folders of all, laid over one another.
import { basename } from 'node:path';
import { ConfigError } from '../api/errors.js';
import { type Folders, isShipped } from './Folders.js';
import type { ComponentSpec } from './settings.js';

/** These choose the links that are followed, so another job would see only a part of the site. */
const EXCLUSIVE = ['scrape', 'javadoc'];

export function refuseExclusive({ paths, chains }: Folders): void {
  const exclusive = chains.length > 1 && paths.find((path) => isShipped(path) && EXCLUSIVE.includes(basename(path)));
  if (!exclusive) return;
  throw new ConfigError(
    `${basename(exclusive)} chooses the pages that it fetches, and so cannot share a crawl. Run it alone.`,
  );
}

/** The crawl covers what any of its jobs needs, so a shipped job's rule holds only if each job has it. */
export function sharedRules(rules: ComponentSpec[], { chains }: Folders): ComponentSpec[] {
  const nameOf = ({ className }: ComponentSpec): string => basename(className.value);
  const isIn = (chain: string[], rule: ComponentSpec): boolean =>
    rules.some((other) => nameOf(other) === nameOf(rule) && chain.includes(other.className.folder));
  return rules.filter((rule) => !isShipped(rule.className.folder) || chains.every((chain) => isIn(chain, rule)));
}

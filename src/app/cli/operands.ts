import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { ConfigError } from '../../api/errors.js';
import { findFolder } from '../../config/Folders.js';
import { ConfigurationFactory } from '../library/ConfigurationFactory.js';
import { FEATURES } from '../listedFeatures.js';
import type { Overrides } from './options.js';

export interface Operands {
  /** Empty when a list replaces the base URL. */
  baseUrl: string;
  moreUrls: string[];
  configDir: string | undefined;
  /** The jobs after the first. */
  moreJobs: string[];
}

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
const HEAD_BYTES = 4096;
const LIST_NAME = /\.(txt|csv|tsv|lst|urls|xlsx?|ods)$/i;

function isConfiguration(word: string): boolean {
  try {
    return Boolean(findFolder(word, process.cwd()));
  } catch {
    return false;
  }
}

function startsWithUrls(path: string): boolean {
  const [file, head] = [openSync(path, 'r'), Buffer.alloc(HEAD_BYTES)];
  const text = head.toString('utf8', 0, readSync(file, head));
  closeSync(file);
  return /^https?:\/\//m.test(text) && !/[<{\0]/.test(text);
}

/** Also true for a list file that is missing, whose name would otherwise be taken for a host. */
function isList(word: string): boolean {
  if (HAS_SCHEME.test(word) || isConfiguration(word)) return false;
  if (!existsSync(word)) return word === '-' || (LIST_NAME.test(word) && !word.includes('/'));
  const stats = statSync(word);
  return stats.isFile() ? LIST_NAME.test(word) || startsWithUrls(word) : stats.isFIFO();
}

function namesList(configDir: string, overrides: Overrides): boolean {
  const settings = ConfigurationFactory.getConfiguration(configDir).resolve({ overrides });
  return FEATURES.some(({ startingPoints }) => startingPoints?.areNamed(settings));
}

/** Most programs take the verb first, so `jspider audit <url>` is a likely mistake. */
export function refuseJobFirst(word: string): void {
  if (/^\w+$/.test(word) && !existsSync(word) && isConfiguration(word)) {
    throw new ConfigError(`The job comes after the URL. Write: jspider <url> ${word}`);
  }
}

/** Sorts `[crawl] <url> [moreUrls...] [jobs...]`. With a list, the base URL may be left out. */
export function operandsOf(typed: string[], overrides: Overrides, publicUrl: string | undefined): Operands {
  const hasList = Boolean(overrides['jspider.input.file'] || overrides['jspider.input.urls']);
  const isCommand = typed[0] === 'crawl' && (!existsSync('crawl') || hasList || HAS_SCHEME.test(typed[1] ?? ''));
  const words = typed.slice(isCommand ? 1 : 0);
  // With its public address, a text file is a sitemap.
  const list = words.find((word, index) => (index > 0 || publicUrl === undefined) && isList(word));
  if (list !== undefined)
    throw new ConfigError(`${list} looks like a list of URLs. To crawl those, write: jspider -i ${list}`);
  const [first = '', ...rest] = words;
  if (first === '' && !hasList) {
    throw new ConfigError(
      words.length > 0 ? 'The base URL is empty.' : 'Give a URL to crawl, or a list of them with -i.',
    );
  }
  if (words.length === 1 && !HAS_SCHEME.test(first)) {
    const standsAlone = hasList
      ? isConfiguration(first) || !/^[^./].*[.:]|^localhost/.test(first)
      : existsSync(first) && isConfiguration(first) && namesList(first, overrides);
    if (standsAlone) return { baseUrl: '', moreUrls: [], configDir: first, moreJobs: [] };
  }
  if (hasList && words.every(isConfiguration))
    return { baseUrl: '', moreUrls: [], configDir: words[0], moreJobs: rest };
  refuseJobFirst(first);
  const [configDir, ...moreJobs] = rest.filter((word) => !HAS_SCHEME.test(word));
  if (moreJobs.length > 0 && ![configDir, ...moreJobs].every(isConfiguration)) {
    const names = [configDir, ...moreJobs].map((word) => `"${word.replace(/^.*@/, '')}"`).join(' and ');
    throw new ConfigError(`${names} are not all jobs. Further URLs need their scheme, such as https://.`);
  }
  return { baseUrl: first, moreUrls: rest.filter((word) => HAS_SCHEME.test(word)), configDir, moreJobs };
}

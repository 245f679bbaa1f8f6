import { readFileSync } from 'node:fs';
import { ConfigError, type Crawl, printable } from '../../src/index.js';
import { FINDINGS, type Finding } from './findings.js';

type Entry = Pick<Finding, 'url' | 'verdict'>;

const HEADING = '# Known findings, one a line. Name a copy of this file in plugin.linkcheck.baseline.\n';

/** The base site's URLs lose their origin, so that one baseline serves a preview on any host and port. */
function keyOf(url: string, baseUrl: string): string {
  const { origin } = new URL(baseUrl);
  return printable(url.startsWith(`${origin}/`) ? url.slice(origin.length) : url).trim();
}

export function baselineText(findings: Finding[], baseUrl: string): string {
  return HEADING + findings.map(({ verdict, url }) => `${verdict} ${keyOf(url, baseUrl)}\n`).join('');
}

function entryOf(verdict: unknown, url: unknown, where: string): Entry {
  if ((verdict === 'broken' || verdict === 'unverifiable') && typeof url === 'string') return { verdict, url };
  throw new ConfigError(`${where}: expected "broken" or "unverifiable" and a URL, as in the baseline.txt of a run.`);
}

function parseBaseline(text: string, file: string): Entry[] {
  if (/^\s*\[/.test(text)) {
    return JSON.parse(text).map((item: Partial<Entry> | null, index: number) =>
      entryOf(item?.verdict, item?.url, `${file}, finding ${index + 1}`),
    );
  }
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    if (/^\s*(#|$)/.test(line)) return [];
    const [, word, rest] = /^(\S+)\s+(.*)$/.exec(line.trim()) ?? [];
    const { verdict, url } = /^\s*\{/.test(line) ? JSON.parse(line) : { verdict: word?.toLowerCase(), url: rest };
    return entryOf(verdict, url, `${file}:${index + 1}`);
  });
}

/** Takes a run's baseline.txt, or findings as JSON or JSON Lines. */
export function readBaseline(file: string): Entry[] {
  try {
    return parseBaseline(new TextDecoder().decode(readFileSync(file)), file);
  } catch (error) {
    if (error instanceof ConfigError) throw error;
    throw new ConfigError(`The baseline ${file} cannot be read: ${(error as Error).message}`);
  }
}

/** Tells whether a finding is new: not in the baseline or the previous run, or worse than it was there. */
export async function noveltyTest(crawl: Crawl, baseline: string | null): Promise<(finding: Entry) => boolean> {
  const known = new Set<string>();
  for await (const { verdict, url } of baseline ? readBaseline(baseline) : crawl.previous.records<Entry>(FINDINGS)) {
    known.add(`${verdict} ${keyOf(url, crawl.baseUrl)}`);
  }
  return ({ verdict, url }) => ![verdict, 'broken'].some((was) => known.has(`${was} ${keyOf(url, crawl.baseUrl)}`));
}

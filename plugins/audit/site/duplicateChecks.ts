import type { Crawl, PluginContext } from '../../../src/index.js';
import type { Check } from '../checks.js';
import type { Findings } from '../Findings.js';
import { NO_PARTNER } from '../nearDuplicates.js';
import { type Facts, SKETCHES, type SketchRecord } from '../pageRecords.js';
import type { Config } from '../settings.js';
import { BINS } from '../sketch.js';

type Field = 'title' | 'description' | 'content';

/** The pages that share a value, for each value that several have. */
function groupsBy(pages: Facts[], field: Field): Facts[][] {
  const firsts = new Map<string, Facts>();
  const groups = new Map<Facts, Facts[]>();
  for (const page of pages) {
    const value = page[field];
    if (value === undefined) continue;
    const first = firsts.get(value);
    if (!first) firsts.set(value, page);
    else if (!groups.get(first)?.push(page)) groups.set(first, [first, page]);
  }
  return [...groups.values()];
}

/** The pages for two countries may rightly read the same. */
function areAlternates([{ alternates = [] }, ...others]: Facts[]): boolean {
  return others.every(({ url }) => alternates.some(([, alternate]) => alternate === url));
}

function detailOf(field: Field, group: Facts[]): string {
  if (field !== 'content') return `another page also has the ${field} "${group[0][field]}"`;
  return `the main content is the same on ${group[0].url} and ${group[1].url}${group.length > 2 ? ', among others' : ''}`;
}

/** The pages whose contents differ, with their sketches in the same order. */
interface Texts {
  pages: Facts[];
  sketches: Buffer;
  /** The pages of which another page is an exact copy. */
  copied: Set<Facts>;
}

async function sketchesOf(pages: Facts[], crawl: Crawl): Promise<Buffer> {
  const numbers = new Map(pages.map(({ url }, index) => [url, index]));
  // The thinker reads these bytes in place.
  const sketches = Buffer.from(new SharedArrayBuffer(pages.length * BINS));
  for await (const { url, sketch } of crawl.records<SketchRecord>(SKETCHES, { duplicates: true })) {
    const index = numbers.get(url);
    if (index !== undefined) sketches.write(sketch, index * BINS, BINS, 'base64');
  }
  return sketches;
}

export async function checkNearDuplicates(
  { pages, sketches, copied }: Texts,
  findings: Findings,
  { config, work }: PluginContext<Config>,
): Promise<void> {
  const partners = await work<Int32Array>(sketches);
  for (const [index, partner] of partners.entries()) {
    if (partner === NO_PARTNER) continue;
    const [page, other] = [pages[index], pages[partner]];
    if (copied.has(page) || areAlternates([page, other])) continue;
    const detail = `the main content is at least ${config.similarity.min}% like that of ${other.url}`;
    findings.add('content-near-duplicate', page.url, detail);
  }
}

/** `pages` are the indexable ones, in the order of their URLs. Returns what is left to compare, if anything. */
export async function checkDuplicates(pages: Facts[], findings: Findings, crawl: Crawl): Promise<Texts | undefined> {
  const copied = new Set<Facts>();
  const copies = new Set<Facts>();
  for (const field of ['title', 'description', 'content'] as const) {
    for (const group of groupsBy(pages, field)) {
      if (field === 'content') for (const [index, page] of group.entries()) (index === 0 ? copied : copies).add(page);
      if (areAlternates(group)) continue;
      const detail = detailOf(field, group);
      for (const { url } of group) findings.add(`${field}-duplicate` satisfies Check, url, detail);
    }
  }
  const distinct = pages.filter((page) => page.content !== undefined && !copies.has(page));
  if (!findings.isOn('content-near-duplicate') || distinct.length < 2) return undefined;
  return { pages: distinct, sketches: await sketchesOf(distinct, crawl), copied };
}

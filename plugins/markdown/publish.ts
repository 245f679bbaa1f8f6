import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Crawl, PluginContext } from '../../src/index.js';
import { type Drafts, type Saved, savedOf } from './Drafts.js';
import { fileNames } from './fileNames.js';
import { withFrontMatter } from './frontMatter.js';
import { llmsFull, llmsIndex } from './llms.js';
import {
  DOCUMENTS,
  FULL,
  INDEX,
  type MarkdownConfig,
  type MarkdownDocument,
  MOST_CHARACTERS,
  OUTLINES,
  type Outline,
  UNMATCHED,
} from './records.js';
import { savedFiles, withRelativeLinks } from './relativeLinks.js';
import { type Entry, sectionsOf } from './sections.js';

type Context = PluginContext<MarkdownConfig>;

const pages = (count: number): string => `${count.toLocaleString('en')} ${count === 1 ? 'page' : 'pages'}`;

/** Several requests to one URL, such as a GET and a POST, each have a document. The later ones get a number. */
async function* keyed<Item extends { url: string }>(records: AsyncIterable<Item>): AsyncIterable<[key: string, Item]> {
  const counts = new Map<string, number>();
  for await (const record of records) {
    const count = (counts.get(record.url) ?? 0) + 1;
    counts.set(record.url, count);
    yield [count === 1 ? record.url : `${record.url}#${count}`, record];
  }
}

/** A file that would stay the same is left alone, so that its time tells when the page changed. */
async function writeFiles(context: Context, drafts: Drafts): Promise<{ entries: Entry[]; empty: string[] }> {
  const { crawl, output, outDir, hasErrors } = context;
  const outlines = new Map<string, Pick<Entry, 'url' | 'heading' | 'noindex'>>();
  for await (const [key, { url, headings, noindex }] of keyed(crawl.records<Outline>(OUTLINES))) {
    outlines.set(key, { url, heading: headings[0]?.text.slice(0, MOST_CHARACTERS), noindex });
  }
  const names = fileNames(outlines.keys());
  // The pages of a local folder have no address that a reader could open.
  const fileOf = crawl.local ? await savedFiles(crawl, names) : undefined;
  const saved = drafts.settle(names, fileOf);
  const wanted = new Set([INDEX, FULL, ...names.values()].map((name) => join(outDir, name)));
  const written = new Set(output.list());
  // The error may be why a page has no document.
  const mayRemove = drafts.isFirst || !(await hasErrors());
  for (const path of mayRemove ? written : []) if (!wanted.has(path)) output.remove(path);
  for (const key of saved.keys()) if (!existsSync(join(outDir, names.get(key) as string))) saved.delete(key);

  for await (const [key, document] of saved.size < names.size
    ? keyed(crawl.records<MarkdownDocument>(DOCUMENTS))
    : []) {
    if (saved.has(key)) continue;
    const file = names.get(key) as string;
    const path = join(outDir, file);
    const markdown = fileOf ? withRelativeLinks(document.markdown, file, fileOf) : document.markdown;
    const text = withFrontMatter({ ...document, markdown });
    if (!(written.has(path) && existsSync(path) && readFileSync(path, 'utf8') === text)) await output.write(file, text);
    saved.set(key, savedOf(document));
    if (saved.size === names.size) break;
  }
  const entries = [...outlines].map(([key, outline]) => {
    const { title, description, isEmpty } = saved.get(key) as Saved;
    return { ...outline, title, description, isEmpty, file: names.get(key) as string };
  });
  return { entries, empty: entries.filter(({ isEmpty }) => isEmpty).map(({ url }) => url) };
}

async function siteOf(crawl: Crawl, entries: Entry[]): Promise<Pick<Entry, 'title' | 'description'>> {
  if (crawl.list) return { title: crawl.list.name ?? `${crawl.list.count} starting points`, description: null };
  const url = (await crawl.resource(crawl.baseUrl))?.duplicateOf ?? crawl.baseUrl;
  return entries.find((entry) => entry.url === url) ?? { title: new URL(url).host, description: null };
}

async function reportUnmatched({ crawl, config, log }: Context, total: number): Promise<void> {
  let count = 0;
  let example: string | undefined;
  for await (const { url } of crawl.records<{ url: string }>(UNMATCHED)) {
    count++;
    example ??= url;
  }
  if (count === 0) return;
  log.warn(
    `plugin.markdown.select=${config.select} matches nothing on ${count} of ${pages(total)}, such as ${example}. ` +
      'Their content is guessed.',
  );
}

/** Makes the output folder's files say what the records say. */
export async function publish(context: Context, drafts: Drafts): Promise<void> {
  const { crawl, output, outDir, log } = context;
  const { entries, empty } = await writeFiles(context, drafts);
  const sections = sectionsOf(entries);
  await output.write(INDEX, llmsIndex(await siteOf(crawl, entries), sections));
  await output.write(FULL, llmsFull(outDir, sections));
  await reportUnmatched(context, entries.length);
  if (empty.length > 0 && empty.length === entries.length && (await crawl.resource(empty[0]))?.shell) {
    throw new Error(`no page has any text until its scripts run, such as ${empty[0]}. Add --render.`);
  }
  if (empty.length > 0) {
    log.warn(`No text was found on ${pages(empty.length)}, such as ${empty[0]}. If scripts write it, use --render.`);
  }
  if (entries.length === 0) log.warn('No HTML page was read, so there is no Markdown.');
  else log.info(`${pages(entries.length)} as Markdown, listed in ${join(outDir, INDEX)}`);
}

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Crawl, PluginContext } from '../../src/index.js';
import { fileNames } from './fileNames.js';
import { withFrontMatter } from './frontMatter.js';
import { llmsFull, llmsIndex } from './llms.js';
import {
  DOCUMENTS,
  type MarkdownConfig,
  type MarkdownDocument,
  MOST_CHARACTERS,
  OUTLINES,
  type Outline,
  UNMATCHED,
} from './records.js';
import { SavedLinks } from './SavedLinks.js';
import { type Entry, sectionsOf } from './sections.js';

type Context = PluginContext<MarkdownConfig>;

const INDEX = 'llms.txt';
const FULL = 'llms-full.txt';

const pages = (count: number): string => `${count.toLocaleString('en')} ${count === 1 ? 'page' : 'pages'}`;

/** Several requests to one URL, such as a GET and a POST, each have a document. The later ones get a number. */
async function* keyedDocuments(crawl: Crawl): AsyncIterable<[key: string, document: MarkdownDocument]> {
  const counts = new Map<string, number>();
  for await (const document of crawl.records<MarkdownDocument>(DOCUMENTS)) {
    const count = (counts.get(document.url) ?? 0) + 1;
    counts.set(document.url, count);
    yield [count === 1 ? document.url : `${document.url}#${count}`, document];
  }
}

/** A file that would stay the same is left alone, so that its time tells when the page changed. */
async function writeFiles({
  crawl,
  output,
  outDir,
  hasErrors,
}: Context): Promise<{ entries: Entry[]; empty: string[] }> {
  const keys: string[] = [];
  for await (const [key] of keyedDocuments(crawl)) keys.push(key);
  const names = fileNames(keys);
  const wanted = new Set([INDEX, FULL, ...names.values()].map((name) => join(outDir, name)));
  const written = new Set(output.list());
  // The error may be why a page has no document.
  for (const path of (await hasErrors()) ? [] : written) if (!wanted.has(path)) output.remove(path);

  // The pages of a local folder have no address that a reader could open.
  const links = crawl.local ? await SavedLinks.of(crawl, names) : undefined;
  const outlines = crawl.records<Outline>(OUTLINES)[Symbol.asyncIterator]();
  const entries: Entry[] = [];
  const empty: string[] = [];
  for await (const [key, document] of keyedDocuments(crawl)) {
    const { url, title, description, markdown } = document;
    const file = names.get(key) as string;
    const path = join(outDir, file);
    const text = withFrontMatter({ ...document, markdown: links?.relativeTo(file, markdown) ?? markdown });
    if (!(written.has(path) && existsSync(path) && readFileSync(path, 'utf8') === text)) await output.write(file, text);
    const { headings, noindex }: Outline = (await outlines.next()).value;
    entries.push({ url, title, description, file, heading: headings[0]?.text.slice(0, MOST_CHARACTERS), noindex });
    if (markdown === '') empty.push(url);
  }
  return { entries, empty };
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
export async function publish(context: Context): Promise<void> {
  const { crawl, output, outDir, log } = context;
  const { entries, empty } = await writeFiles(context);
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

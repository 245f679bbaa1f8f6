import { renameSync } from 'node:fs';
import type { Crawl, PluginContext } from '../../../src/index.js';
import { type Document, INDEX_FILE, STAMPS } from '../format.js';
import type { Step, Steps } from './steps.js';

const DRAFT_FILE = `${INDEX_FILE}.draft`;
const BATCH_LENGTH = 1 << 20;

/** Each page has an outline, in the order of the documents. Of several requests to one URL, the first counts. */
async function* batchesOf(crawl: Crawl, seen: Set<string>): AsyncIterable<Document[]> {
  const outlines = crawl.records<Pick<Document, 'url' | 'headings' | 'noindex'>>('outlines')[Symbol.asyncIterator]();
  let outline = await outlines.next();
  let [batch, length]: [Document[], number] = [[], 0];
  for await (const { url, title, words, markdown } of crawl.records<Document>('documents')) {
    const hasOutline = !outline.done && outline.value.url === url;
    const { headings = [], noindex = false } = hasOutline ? outline.value : {};
    if (hasOutline) outline = await outlines.next();
    if (seen.has(url)) continue;
    seen.add(url);
    batch.push({ url, title, words, markdown, headings, noindex });
    length += url.length + markdown.length;
    if (length < BATCH_LENGTH) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Other code may have cut the same documents into other passages. */
async function isMadeBy(crawl: Crawl, fingerprint: string): Promise<boolean> {
  for await (const stamp of crawl.records<{ fingerprint?: string }>(STAMPS)) return stamp.fingerprint === fingerprint;
  return false;
}

/** Somebody else's file is refused now, and not after the crawl. */
export function claimIndex({ output }: PluginContext): void {
  output.claim(INDEX_FILE);
  output.remove(DRAFT_FILE);
}

/** Changes a copy and puts that in the index's place, so that a reader, or a kill, never meets half an update. */
export async function updateIndex({ crawl, output, work, emit, log, fingerprint }: PluginContext): Promise<void> {
  const take = <Name extends keyof Steps>(name: Name, input: Step<Name>['input']): Promise<ReturnType<Steps[Name]>> =>
    work({ name, input });
  const [file, draft] = [output.claim(INDEX_FILE), output.claim(DRAFT_FILE)];
  try {
    const old = (await isMadeBy(crawl, fingerprint)) ? await take('survey', { file }) : undefined;
    const begin = (): Promise<void> => take('begin', { draft, from: old && file });
    const seen = new Set<string>();
    let written = 0;
    for await (const batch of batchesOf(crawl, seen)) {
      const isSame = old ? await take('compare', { file, documents: batch }) : [];
      const documents = batch.filter((_, index) => !isSame[index]);
      if (documents.length === 0) continue;
      if (written === 0) await begin();
      await take('put', { draft, documents });
      written += documents.length;
    }
    const gone = [...(old?.urls ?? [])].filter((url) => !seen.has(url));
    let digest = old?.stamp;
    if (!old || written > 0 || gone.length > 0) {
      if (written === 0) await begin();
      digest = await take('end', { draft, gone });
      renameSync(draft, file);
    }
    emit(STAMPS, { digest, fingerprint });
    if (seen.size === 0) log.warn('The search index is empty: this crawl has no documents from the plugin markdown.');
    else log.info(`Search index: ${written} of ${seen.size} pages written, ${gone.length} removed.`);
  } finally {
    output.remove(DRAFT_FILE);
  }
}

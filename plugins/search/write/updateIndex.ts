import { renameSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import type { Crawl, Events, PluginContext } from '../../../src/index.js';
import { INDEX_FILE, STAMPS } from '../format.js';
import { buildIndex, documentsOf } from './buildIndex.js';
import { digestOf } from './digest.js';
import { EarlyIndex } from './EarlyIndex.js';
import type { Written } from './IndexWriter.js';

const DRAFT_FILE = `${INDEX_FILE}.draft`;

const earlyIndexes = new WeakMap<Crawl, EarlyIndex>();

/** Other code may have cut the same documents into other passages. */
async function isMadeBy(crawl: Crawl, fingerprint: string): Promise<boolean> {
  for await (const stamp of crawl.records<{ fingerprint?: string }>(STAMPS)) return stamp.fingerprint === fingerprint;
  return false;
}

/** Undefined unless the index is sound, and has just the crawl's documents. */
async function surveyIfCurrent(crawl: Crawl, file: string): Promise<Written | undefined> {
  let database: Sqlite.Database | undefined;
  try {
    database = new Sqlite(file, { readonly: true });
    const stored = database.prepare<[string], string>('SELECT digest FROM pages WHERE url = ?').pluck();
    let pages = 0;
    for await (const document of documentsOf(crawl)) {
      if (stored.get(document.url) !== digestOf(document)) return undefined;
      pages++;
    }
    const stamp = database
      .prepare<[number], string>('SELECT digest FROM stamp, measures WHERE (SELECT count(*) FROM pages) = ?')
      .pluck()
      .get(pages);
    return stamp && database.pragma('quick_check(1)', { simple: true }) === 'ok' ? { pages, stamp } : undefined;
  } catch (error) {
    if (error instanceof Sqlite.SqliteError) return undefined;
    throw error;
  } finally {
    database?.close();
  }
}

/** Somebody else's file is refused now, and not after the crawl. */
export function claimIndex({ crawl, output }: PluginContext): void {
  // A refresh may be taken back, and mostly leaves the index as it is.
  if (crawl.run > 1) earlyIndexes.get(crawl)?.close();
  output.claim(INDEX_FILE);
  output.remove(DRAFT_FILE);
}

export function indexEarly(events: Events, { crawl, output }: Pick<PluginContext, 'crawl' | 'output'>): void {
  const early = new EarlyIndex(() => output.claim(DRAFT_FILE));
  earlyIndexes.set(crawl, early);
  early.listen(events);
  // The run was interrupted, or another node of a cluster has finished it.
  events.on('SpideringSummary', () => {
    early.close();
    output.remove(DRAFT_FILE);
  });
}

/** Writes a draft and puts that in the index's place, so that a reader, or a kill, never meets half an update. */
export async function updateIndex({ crawl, output, emit, log, fingerprint }: PluginContext): Promise<void> {
  const [file, draft] = [output.claim(INDEX_FILE), output.claim(DRAFT_FILE)];
  const build = (): Promise<Written> => {
    rmSync(draft, { force: true });
    return buildIndex(crawl, draft);
  };
  try {
    const early = await earlyIndexes.get(crawl)?.finish(crawl);
    const current = !early && (await isMadeBy(crawl, fingerprint)) ? await surveyIfCurrent(crawl, file) : undefined;
    const { pages, stamp } = early ?? current ?? (await build());
    if (!current) renameSync(draft, file);
    emit(STAMPS, { digest: stamp, fingerprint });
    if (pages === 0) log.warn('The search index is empty: this crawl has no documents from the plugin markdown.');
    else log.info(`Search index: ${pages} ${pages === 1 ? 'page' : 'pages'}${current ? ', unchanged' : ''}.`);
  } finally {
    output.remove(DRAFT_FILE);
  }
}

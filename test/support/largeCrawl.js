import { join } from 'node:path';
import { emptyTally } from '../../build/src/model/tally.js';
import { LinkList } from '../../build/src/store/storage/LinkList.js';
import { SqliteStorage } from '../../build/src/store/storage/sqlite/SqliteStorage.js';

const ORIGIN = 'https://example.org';
const PER_INSERT = 5000;

export const pathOf = (page) => (page === 0 ? '/' : `/section-${page % 500}/article-${page}.html`);

function rowOf(index, path, isMissing) {
  const result = isMissing
    ? { state: 'FETCH_ERROR', status: 404, cause: 'status', reason: ['status', 404], size: null }
    : { state: 'PARSED', status: 200, cause: null, reason: null, size: 1000 + index };
  const place = {
    id: index + 1,
    url: ORIGIN + path,
    site: ORIGIN,
    run: 1,
    depth: Math.min(index, 3),
    hops: 0,
    flags: 1,
  };
  const rest = { grant: 'full', position: null, timeMs: 20, change: 'new', referrer: null, notes: { decisions: [] } };
  return { ...place, ...result, ...rest, mime: 'text/html', redirectTo: null };
}

function* auditOf(pages, footerPages, footerLinks) {
  const line = (collection, record) => [collection, JSON.stringify(record)];
  const urls = Array.from({ length: pages }, (_, page) => ORIGIN + pathOf(page));
  const lines = (collection, recordOf) => [
    collection,
    urls.map((url, page) => JSON.stringify(recordOf(url, page))).join('\n'),
  ];
  const referrers = urls.slice(0, footerPages).map((url) => ({ url, line: 90, text: 'Imprint' }));
  for (let link = 0; link < footerLinks; link++) {
    const url = `${ORIGIN}/footer/${link}`;
    yield line('report.findings', { job: 'audit', check: 'link-broken', url, detail: 'HTTP 404 Not Found', referrers });
  }
  yield lines('report.findings', (url, page) => ({
    job: 'audit',
    check: 'title-length',
    url,
    detail: `"Article ${page}" is short`,
  }));
  yield lines('pages', (url, page) => ({
    url,
    status: 200,
    title: `Article ${page}`,
    h1: `Article ${page}`,
    words: 300,
    indexable: true,
  }));
  const checks = [
    { id: 'link-broken', title: 'Broken links', severity: 'error' },
    { id: 'title-length', title: 'Short or long titles', severity: 'notice' },
  ];
  yield line('report.jobs', { job: 'audit', run: 1, compared: false, checks, pageFacts: 'pages' });
}

/**
 * Writes the store of an audit that would take long to run. Page n links to n + 1, to `linksPerPage - 1` pages
 * anywhere, and if it is among the first `footerPages`, to `footerLinks` missing ones.
 */
export async function storeLargeCrawl(outDir, { pages, linksPerPage, footerPages, footerLinks }) {
  const storage = new SqliteStorage(join(outDir, 'crawl.sqlite'));
  const linksOf = (page) => {
    const list = LinkList.ofLength(linksPerPage + (page < footerPages ? footerLinks : 0));
    for (let link = 0; link < list.length; link++) {
      const to = link === 0 ? page + 1 : Math.imul(page * linksPerPage + link, 0x9e3779b1) >>> 0;
      list.set(link, 1 + (link < linksPerPage ? to % pages : pages + link - linksPerPage), 1);
    }
    return [page + 1, list.bytes];
  };
  await storage.transact(async (store) => {
    for (let start = 0; start < pages; start += PER_INSERT) {
      const some = Array.from({ length: Math.min(PER_INSERT, pages - start) }, (_, offset) => start + offset);
      await store.insertRows(some.map((page) => rowOf(page, pathOf(page), false)));
      await store.insertLinks(some.map(linksOf));
    }
    await store.insertRows(
      Array.from({ length: footerLinks }, (_, link) => rowOf(pages + link, `/footer/${link}`, true)),
    );
    await store.replaceResults('audit', auditOf(pages, footerPages, footerLinks));
    await store.saveState({
      typedUrl: `${ORIGIN}/`,
      local: null,
      base: { url: `${ORIGIN}/`, sites: [ORIGIN] },
      run: 1,
      previousRun: 0,
      phase: 'finished',
      nextId: pages + footerLinks + 1,
      tally: { ...emptyTally(), states: { PARSED: pages, FETCH_ERROR: footerLinks } },
    });
  });
  await storage.close();
}

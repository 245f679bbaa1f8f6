// Packs a crawl as WACZ 1.1.1 (specs.webrecorder.net/wacz/1.1.1).

import type { Crawl, HeaderPairs, PluginContext } from '../../src/index.js';
import { type Exchange, keptIn } from '../warc/exchanges.js';
import { type Place, writeWarc } from '../warc/writeWarc.js';
import { cdxjLine } from './cdxj.js';
import { DataPackage } from './DataPackage.js';

const FILE = 'archive.wacz';
const WARC = 'data.warc.gz';

export interface ArchivedPage {
  url: string;
  title: string;
}

interface Stored {
  origin: string;
  local: Record<string, string>;
  session: Record<string, string>;
}

/** ReplayWeb.page gives a page this storage, so that an application that was logged in still looks it. */
async function storageFields(crawl: Crawl): Promise<(exchange: Exchange) => HeaderPairs> {
  const byOrigin = new Map<string, string>();
  for await (const { origin, local, session } of crawl.records<Stored>('storage')) {
    const storage = JSON.stringify({ local: Object.entries(local), session: Object.entries(session) });
    const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    byOrigin.set(origin, JSON.stringify({ storage }).replace(/[^ -~]/g, escaped));
  }
  return ({ url, mime }) => {
    const metadata = mime.includes('html') && byOrigin.get(new URL(url).origin);
    return metadata ? [['WARC-JSON-Metadata', metadata]] : [];
  };
}

/** The pages that show nothing without a browser, and that none has run. */
async function unrendered(crawl: Crawl): Promise<string[]> {
  const urls: string[] = [];
  for await (const { url, shell, baseSite } of crawl.resources()) if (shell && baseSite) urls.push(url);
  return urls;
}

export async function writeWacz(context: PluginContext): Promise<void> {
  const { crawl, output, log } = context;
  const redact = await context.redactor();
  const clear = (text: string): string => redact?.(Buffer.from(text)).toString() ?? text;
  const wacz = new DataPackage();
  const index: string[] = [];
  /** When each HTML document was fetched. */
  const times = new Map<string, number>();

  const fieldsOf = await storageFields(crawl);
  const onWritten = (exchange: Exchange, place: Place): void => {
    index.push(cdxjLine(exchange, place, WARC));
    if (exchange.mime.includes('html')) times.set(exchange.url, exchange.fetchedAt);
  };
  wacz.add(`archive/${WARC}`, () => writeWarc(context, keptIn(crawl, true), { filename: WARC, fieldsOf, onWritten }), {
    compress: false,
  });
  // A line's key is ASCII, so this is the order of the bytes.
  wacz.add('indexes/index.cdxj', () => index.sort());

  let pages = 0;
  let first: { url: string; ts: string; title: string } | undefined;
  wacz.add('pages/pages.jsonl', async function* () {
    yield `${JSON.stringify({ format: 'json-pages-1.0', id: 'pages', title: 'All Pages' })}\n`;
    for await (const record of crawl.records<ArchivedPage>('archived')) {
      const url = clear(record.url);
      const time = times.get(url.split('#')[0]);
      if (time === undefined) continue;
      const page = { id: String(++pages), url, ts: new Date(time).toISOString(), title: clear(record.title) || url };
      first ??= page;
      yield `${JSON.stringify(page)}\n`;
    }
  });

  const bytes = wacz.end(() => ({
    profile: 'data-package',
    wacz_version: '1.1.1',
    software: 'jspider',
    created: new Date().toISOString(),
    ...(first && { title: first.title, mainPageUrl: first.url, mainPageDate: first.ts }),
  }));
  const path = await output.write(FILE, bytes);
  log.info(
    `Wrote ${path}: ${pages} ${pages === 1 ? 'page' : 'pages'}, ${index.length} responses. Open it at https://replayweb.page/`,
  );
  const shells = await unrendered(crawl);
  if (shells.length === 0) return;
  throw new Error(
    `scripts build ${shells.length === 1 ? shells[0] : `${shells.length} pages, such as ${shells[0]}`}, and no browser ran them, ` +
      'so the archive lacks what they load. Install Chromium or Chrome, and leave site.render at auto.',
  );
}

// biome-ignore-all lint/performance/useDomNodeTextContent: only the text that is shown counts
import { readFileSync } from 'node:fs';
import { serve, typed } from '../../support/site.js';

// The package does not export its two built files.
const code = (name) =>
  typed('text/javascript', readFileSync(new URL(`../../../node_modules/replaywebpage/${name}`, import.meta.url)));

const ranged = (bytes) => (request, response) => {
  const [, from, to] = /(\d+)-(\d*)/.exec(request.headers.range ?? '') ?? [];
  const [start, end] = [Number(from ?? 0), Math.min(Number(to || bytes.length), bytes.length - 1)];
  const range = from && { 'content-range': `bytes ${start}-${end}/${bytes.length}` };
  response.writeHead(range ? 206 : 200, { 'accept-ranges': 'bytes', 'content-length': end - start + 1, ...range });
  response.end(bytes.subarray(start, end + 1));
};

/**
 * Opens a WACZ file in the real ReplayWeb.page. `textAt(url, expected)` waits for a replayed page to show that text, and
 * resolves to what it shows. `missed` lists the requests that the archive could not answer.
 */
export async function replay(t, browser, file, firstUrl) {
  const site = await serve(t, {
    '/': `<script src="/ui.js"></script><replay-web-page source="/archive.wacz" url="${firstUrl}" style="height: 800px"></replay-web-page>`,
    '/replay/start': '<title>start</title>',
    '/ui.js': code('ui.js'),
    '/replay/sw.js?serveIndex=1': code('sw.js'),
    '/replay/sw.js': code('sw.js'),
    '/archive.wacz': ranged(readFileSync(file)),
  });
  const page = await (await browser.newContext()).newPage();
  const missed = [];
  page.on('response', (response) => {
    const [, url] = /\/w\/[^/]+\/.*?_\/(http.*)/.exec(response.url()) ?? [];
    if (url && response.status() >= 400) missed.push(url);
  });
  const opened = page.waitForEvent('framenavigated', {
    predicate: (frame) => frame.url().includes('mp_/'),
    timeout: 30_000,
  });
  // On a busy machine, the embedded viewer would load before its service worker is active.
  await page.goto(`${site.url}replay/start`);
  await page.evaluate(() =>
    navigator.serviceWorker
      .register('sw.js?serveIndex=1')
      .then(() => navigator.serviceWorker.ready)
      .then(() => true),
  );
  await page.goto(site.url);
  const frame = await opened;
  const prefix = frame.url().slice(0, frame.url().indexOf('mp_/') + 4);
  async function textAt(url, expected) {
    await frame.goto(prefix + url);
    const shows = (text) => document.body?.innerText.trim() === text;
    await frame.waitForFunction(shows, expected, { timeout: 15_000, polling: 50 }).catch(() => undefined);
    return frame.evaluate(() => document.body.innerText.trim());
  }
  return { textAt, missed };
}

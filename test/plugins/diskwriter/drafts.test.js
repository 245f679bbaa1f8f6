import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';
import { filesIn, hostFolder, mirror } from './mirror.js';

const contents = (root) =>
  Object.fromEntries(filesIn(root).map((name) => [name, readFileSync(join(root, name), 'utf8')]));

/** Each late answer overturns what a draft has assumed: a name, a type, or that a link leads to a file. */
const LATE = {
  '/FAQ.txt': typed('text/plain', 'upper'),
  '/data/more.txt': typed('text/plain', 'more'),
  '/dead': answer(404),
  '/moved': redirect('/page#part'),
  '/picture': typed('image/png', 'png'),
};
const EARLY = {
  '/': links('/page', '/faq.txt', '/data', '/plain', ...Object.keys(LATE)),
  '/page': links('/dead', '/moved', '/picture', '/faq.txt'),
  '/plain': links('/page'),
  '/faq.txt': typed('text/plain', 'lower'),
  '/data': typed('application/octet-stream', 'data'),
};
const DRAFTS = ['data', 'faq.txt', 'index.html', 'page.html', 'plain.html'];

/** Holds back the late answers. `drafted` resolves once the early ones are in `outDir`, and `release` sends the rest. */
async function slowSite(t, outDir) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const held = Object.entries(LATE).map(([target, route]) => [
    target,
    (...args) => released.then(() => route(...args)),
  ]);
  const site = await serve(t, { ...EARLY, ...Object.fromEntries(held) });
  const drafted = async () => {
    while (!DRAFTS.every((name) => existsSync(join(outDir, hostFolder(site), name)))) await sleep(20);
  };
  return { site, drafted, release };
}

function expected(site) {
  const tree = {
    'FAQ.txt': 'upper',
    'data/more.txt': 'more',
    'picture.png': 'png',
    'plain.html': links('page.html'),
  };
  return Object.fromEntries(Object.entries(tree).map(([name, text]) => [`${hostFolder(site)}/${name}`, text]));
}

async function checkMirror(t, site, { outDir, manifest, read, errors }) {
  t.strictSame(errors, []);
  t.has(contents(outDir), expected(site));
  t.strictSame(filesIn(outDir), [...new Set(Object.values(manifest())), 'manifest.json'].sort(), 'no draft is left');
  const lower = manifest()[`${site.url}faq.txt`].split('/')[1];
  t.match(lower, /^faq~\w{8}\.txt$/);
  t.equal(read('/page'), links(`${site.url}dead`, 'page.html#part', 'picture.png', lower));
  t.equal(read('/faq.txt'), 'lower');
  t.equal(read('/data'), 'data');
}

t.test('files appear as the crawl goes, and its end mends those that guessed wrong', async (t) => {
  const outDir = folder(t);
  const { site, drafted, release } = await slowSite(t, outDir);
  const run = mirror(t, site.url, { outDir });
  await drafted();
  t.ok(existsSync(join(outDir, 'UNFINISHED.txt')));
  const page = readFileSync(join(outDir, hostFolder(site), 'page.html'), 'utf8');
  t.equal(page, links('dead.html', 'moved.html', 'picture.html', 'faq.txt'));
  release();
  await checkMirror(t, site, await run);
});

t.test('the drafts of an interrupted crawl stay, and the next command makes the same mirror of them', async (t) => {
  const outDir = folder(t);
  const { site, drafted, release } = await slowSite(t, outDir);
  const controller = new AbortController();
  const run = mirror(t, site.url, { outDir, signal: controller.signal });
  await drafted();
  controller.abort();
  t.match(await run, { outcome: 'interrupted' });
  t.strictSame(filesIn(outDir), [...DRAFTS.map((name) => `${hostFolder(site)}/${name}`), 'UNFINISHED.txt']);
  release();
  await checkMirror(t, site, await mirror(t, site.url, { outDir }));
});

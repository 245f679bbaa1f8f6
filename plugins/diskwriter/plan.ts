import { createHash } from 'node:crypto';
import type { Crawl, Resource } from '../../src/index.js';
import { assignNames } from './assignNames.js';
import { MANIFEST, type Manifest } from './manifest.js';

export type Saved = Pick<Resource, 'url' | 'mime' | 'size'>;

/** What the mirror is to hold after this run. */
export interface Plan {
  /** To be written from the stored bodies, each to its file in `manifest`. */
  saved: Saved[];
  /** Also names the files that stay from an earlier run, and where redirects lead. */
  manifest: Manifest;
  /** By URL: the fragment that its redirects name, without the `#`. */
  fragments: Map<string, string>;
}

interface Survey {
  answered: Map<string, Saved>;
  redirects: Map<string, string>;
  fragments: Map<string, string>;
  gone: Set<string>;
}

async function surveyOf(crawl: Crawl): Promise<Survey> {
  const survey: Survey = { answered: new Map(), redirects: new Map(), fragments: new Map(), gone: new Set() };
  for await (const { url, mime, size, state, status, redirectTo, redirectFragment, change } of crawl.resources()) {
    if (redirectFragment !== undefined) survey.fragments.set(url, redirectFragment);
    if (redirectTo !== null) survey.redirects.set(url, redirectTo);
    else if (status === 404 || status === 410 || change === 'gone') survey.gone.add(url);
    else if (status !== null && status < 300 && state !== 'FETCH_ERROR') survey.answered.set(url, { url, mime, size });
  }
  return survey;
}

async function digestOf(crawl: Crawl, url: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of (await crawl.body(url))?.stream('decoded') ?? [url]) hash.update(chunk);
  return hash.digest('hex');
}

/** Most servers answer `folder/` and `folder/index.html` alike. One file then serves both. */
async function mergeIndexPages(crawl: Crawl, { answered, redirects }: Survey, earlier: Manifest): Promise<void> {
  for (const [url, { size, mime }] of answered) {
    if (!url.endsWith('/index.html')) continue;
    const folder = url.slice(0, -'index.html'.length);
    const twin = answered.get(folder);
    const apart = earlier.has(url) && earlier.has(folder) && earlier.get(url) !== earlier.get(folder);
    if (!twin || twin.size !== size || twin.mime !== mime || apart) continue;
    if ((await digestOf(crawl, url)) !== (await digestOf(crawl, folder))) continue;
    answered.delete(url);
    redirects.set(url, folder);
  }
}

/** Where the redirects from `url` end, or close a loop. As in a browser, the last fragment on the way counts. */
function follow(url: string, { redirects, fragments }: Survey): { end: string; fragment?: string } {
  const passed = new Set<string>();
  let end = url;
  let fragment: string | undefined;
  for (; redirects.has(end) && !passed.has(end); end = redirects.get(end) as string) {
    passed.add(end);
    fragment = fragments.get(end) ?? fragment;
  }
  return { end, fragment };
}

/** `earlier` lists the files that are on disk. One of them is given up only when its URL is known to be gone. */
export async function planMirror(crawl: Crawl, earlier: Manifest): Promise<Plan> {
  const survey = await surveyOf(crawl);
  await mergeIndexPages(crawl, survey, earlier);
  const { answered, redirects, gone } = survey;
  const renewed = new Set([...answered.keys()].map((url) => earlier.get(url)));
  const unconfirmed = [...earlier].filter(([url]) => {
    const { end } = follow(url, survey);
    return !answered.has(end) && !gone.has(end);
  });
  const kept = unconfirmed.filter(([, file]) => !renewed.has(file));
  const saved = [...answered.values()];
  const names = assignNames(saved, earlier, [MANIFEST, ...kept.map(([, file]) => file)]);
  const files = new Set(names.values());
  const manifest = new Map([...names, ...kept, ...unconfirmed.filter(([, file]) => files.has(file))]);
  const fragments = new Map<string, string>();
  for (const url of redirects.keys()) {
    const { end, fragment } = follow(url, survey);
    const file = manifest.get(end);
    if (file === undefined) continue;
    manifest.set(url, file);
    if (fragment !== undefined) fragments.set(url, fragment);
  }
  return { saved, manifest, fragments };
}

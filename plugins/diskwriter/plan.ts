import { createHash } from 'node:crypto';
import type { Crawl } from '../../src/index.js';
import { assignNames } from './assignNames.js';
import { downloadExtensions } from './downloads.js';
import { MANIFEST, type Manifest, UNFINISHED } from './manifest.js';
import { type Detour, spareDetoured, spareLinked } from './spare.js';
import { follow, type Saved, type Survey, surveyOf } from './survey.js';

/** What the mirror is to hold after this run. */
export interface Plan {
  /** To be written from the stored bodies, each to its file in `manifest`. */
  saved: Saved[];
  /** Also names the files that stay from an earlier run, and where redirects lead. */
  manifest: Manifest;
  /** By URL: the fragment that its redirects name, without the `#`. */
  fragments: Map<string, string>;
  /** The URLs that were asked for in vain, and the redirects to them. */
  failed: Set<string>;
  /** The URLs that are redirected for now. Their files stay as they are. */
  detours: Detour[];
  scripted: Survey['scripted'];
}

async function digestOf(crawl: Crawl, url: string): Promise<string> {
  const hash = createHash('sha256');
  // A damaged body is reported when its file is written.
  const body = await crawl.body(url).catch(() => undefined);
  for await (const chunk of body?.stream('decoded') ?? [url]) hash.update(chunk);
  return hash.digest('hex');
}

/** Most servers answer `folder/` and `folder/index.html` alike. One file then serves both. */
async function mergeIndexPages(crawl: Crawl, { answered, redirects }: Survey, earlier: Manifest): Promise<void> {
  for (const [url, { size, mime }] of answered) {
    if (!url.endsWith('/index.html')) continue;
    const folder = url.slice(0, -'index.html'.length);
    const duplicate = answered.get(folder);
    const apart = earlier.has(url) && earlier.has(folder) && earlier.get(url) !== earlier.get(folder);
    if (!duplicate || duplicate.size !== size || duplicate.mime !== mime || apart) continue;
    if ((await digestOf(crawl, url)) !== (await digestOf(crawl, folder))) continue;
    answered.delete(url);
    redirects.set(url, folder);
  }
}

/** `earlier` lists the files that are on disk. One of them is given up only when its URL is known to be gone. */
export async function planMirror(crawl: Crawl, earlier: Manifest, hasErrors: boolean): Promise<Plan> {
  const survey = await surveyOf(crawl);
  // The error may be why no link led to these URLs.
  if (hasErrors) survey.unlinked.clear();
  const detours = spareDetoured(survey, earlier);
  await mergeIndexPages(crawl, survey, earlier);
  const { answered, redirects, missing, failed, unlinked } = survey;
  const isUnconfirmed = (url: string): boolean => {
    const { end } = follow(url, survey);
    return !answered.has(end) && !missing.has(end) && !unlinked.has(end);
  };
  await spareLinked(crawl, survey, [...earlier.keys()].filter(isUnconfirmed));
  const renewed = new Set([...answered.keys()].map((url) => earlier.get(url)));
  const unconfirmed = [...earlier].filter(([url]) => isUnconfirmed(url));
  const kept = unconfirmed.filter(([, file]) => !renewed.has(file));
  const saved = [...answered.values()];
  const downloads = await downloadExtensions(crawl, saved);
  const nameable = saved.map(({ url, mime }) => ({ url, mime, download: downloads.get(url) }));
  const names = assignNames(nameable, earlier, [MANIFEST, UNFINISHED, ...kept.map(([, file]) => file)]);
  const files = new Set(names.values());
  const manifest = new Map([...names, ...kept, ...unconfirmed.filter(([, file]) => files.has(file))]);
  const fragments = new Map<string, string>();
  for (const url of redirects.keys()) {
    const { end, fragment } = follow(url, survey);
    if (failed.has(end)) failed.add(url);
    const file = manifest.get(end);
    if (file === undefined) continue;
    manifest.set(url, file);
    if (fragment !== undefined) fragments.set(url, fragment);
  }
  return { saved, manifest, fragments, failed, detours, scripted: survey.scripted };
}

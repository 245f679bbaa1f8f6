import type { Crawl, Resource } from '../../src/index.js';

export type Saved = Pick<Resource, 'url' | 'mime' | 'size'>;

/** What this run learned of each URL. */
export interface Survey {
  answered: Map<string, Saved>;
  redirects: Map<string, string>;
  /** The redirects that the site calls temporary. */
  temporary: Set<string>;
  fragments: Map<string, string>;
  /** The URLs with the status 404 or 410. */
  missing: Set<string>;
  /** Those, and the others that were asked for in vain. */
  failed: Set<string>;
  /** The URLs that no page of this run links to any more. */
  unlinked: Set<string>;
  /** The pages that scripts build. */
  scripted: { count: number; example?: string };
}

const TEMPORARY = [302, 303, 307];
/** Successes that bring no body, or only a part of one. */
const NO_WHOLE_BODY = [204, 205, 206];

export function hasWholeBody({ status, state }: Resource): boolean {
  return status !== null && status < 300 && state !== 'FETCH_ERROR' && !NO_WHOLE_BODY.includes(status);
}

/** The documents of one folder share most of their links, so they go to the thinkers together. */
export function inFolderOrder<One extends Saved>(resources: One[]): One[] {
  return resources.toSorted((a, b) => (a.url < b.url ? -1 : 1));
}

export async function surveyOf(crawl: Crawl): Promise<Survey> {
  const survey: Survey = {
    answered: new Map(),
    redirects: new Map(),
    temporary: new Set(),
    fragments: new Map(),
    missing: new Set(),
    failed: new Set(),
    unlinked: new Set(),
    scripted: { count: 0 },
  };
  for await (const resource of crawl.resources()) {
    const { url, mime, size, status, redirectTo, redirectFragment, change, requestId } = resource;
    // A page that only a script names, such as a frame for search results, is that script's to fill.
    if (resource.rendered || (resource.shell && !/\.m?js$/.test(resource.referrer ?? ''))) {
      survey.scripted.count++;
      survey.scripted.example ??= url;
    }
    // A hash route lives in the file of its document.
    if (url.includes('#')) continue;
    // One file stands for a URL, however many requests went there.
    if (requestId !== undefined && (await crawl.resource(url))?.requestId !== requestId) continue;
    if (resource.state === 'FETCH_ERROR') survey.failed.add(url);
    if (redirectFragment !== undefined) survey.fragments.set(url, redirectFragment);
    if (status !== null && TEMPORARY.includes(status)) survey.temporary.add(url);
    if (redirectTo !== null) survey.redirects.set(url, redirectTo);
    else if (status === 404 || status === 410) survey.missing.add(url);
    else if (change === 'gone') survey.unlinked.add(url);
    else if (hasWholeBody(resource)) survey.answered.set(url, { url, mime, size });
  }
  return survey;
}

/** Where the redirects from `url` end, or close a loop. As in a browser, the last fragment on the way counts. */
export function follow(url: string, { redirects, fragments }: Survey): { end: string; fragment?: string } {
  const passed = new Set<string>();
  let end = url;
  let fragment: string | undefined;
  for (; redirects.has(end) && !passed.has(end); end = redirects.get(end) as string) {
    passed.add(end);
    fragment = fragments.get(end) ?? fragment;
  }
  return { end, fragment };
}

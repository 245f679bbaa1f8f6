import type { ActionResults } from '../../api/actions.js';
import type { PageContent } from '../../api/get.js';
import type { PluginRecord } from '../../api/records.js';

/** The plugins whose records make a page's content, and the collections of those records. */
export const CONTENT_PLUGINS = ['markdown', 'formats'];
export const CONTENT_COLLECTIONS = ['documents', 'formats', 'actions'];

/** What the plugin `formats` notes beside the content. */
export interface Remarks {
  /** Why the response is no page and no document. */
  problem?: string;
  /** The frames whose content the page is. */
  frames?: string[];
}

export function emptyPage(url: string, status: number, contentType: string | null): PageContent {
  const unknown = { description: null, author: null, date: null, language: null };
  return { url, status, contentType, type: 'html', title: '', ...unknown, meta: {}, markdown: '' };
}

/** Joins one page's records, which are given by collection. */
export function contentOf(url: string, records: Record<string, PluginRecord | undefined>): [PageContent, Remarks] {
  const { words, ...document } = records.documents ?? {};
  const { problem, frames, ...formats } = (records.formats ?? {}) as Remarks;
  const page: PageContent = { ...emptyPage(url, 200, null), ...document, ...formats };
  if (page.title === page.url) page.title = '';
  // All that it has is links to the frames, whose content takes their place.
  if (frames && words === 0) Object.assign(page, { markdown: '' }, page.text && { text: '' });
  if (records.actions) {
    const { url: _url, ...results } = records.actions;
    page.actions = results as unknown as ActionResults;
  }
  return [page, { problem, frames }];
}

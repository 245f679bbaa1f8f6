import type { Page } from '../../../src/index.js';
import type { ToMarkdown } from '../read/documentation.js';
import { readTypePage } from '../read/readTypePage.js';
import { COLLECTION } from '../records.js';
import { UnreadableError } from '../UnreadableError.js';
import { ENTRY, enter, followLead, type Lead } from './discover.js';
import { nestedLinks } from './links.js';

async function markdownFor(page: Page): Promise<ToMarkdown> {
  const { markdown } = await import('../prose/markdown.js');
  return (html) => markdown(html, page.resolve);
}

function index(page: Page, toMarkdown: ToMarkdown, mustBeType: boolean): void {
  const records = readTypePage(page.text, page.url, toMarkdown);
  if (records) {
    for (const record of records) page.emit(COLLECTION, record);
    for (const url of nestedLinks(page, records[0].name)) page.follow(url);
  } else if (mustBeType) throw new UnreadableError('it declares no type in a markup of javadoc');
}

export async function think(page: Page, wantsMarkdown: boolean): Promise<void> {
  page.skipLinks();
  if (typeof page.data === 'object') return followLead(page, page.data as Lead);
  if (page.status >= 300) return;
  const isEntry = page.url === page.baseUrl || page.data === ENTRY;
  try {
    if (isEntry) enter(page);
    // A query or a folder is a second address of a page that the lists will name by its first.
    if (isEntry && /\?|\/$/.test(page.url)) return;
    index(page, wantsMarkdown ? await markdownFor(page) : undefined, !isEntry);
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    page.fail(`Could not read ${page.url}: ${error.message}`);
  }
}

import type { Page } from '../../../src/index.js';
import type { ToMarkdown } from '../read/documentation.js';
import { readTypePage } from '../read/readTypePage.js';
import { COLLECTION, SPARE_COLLECTION, type TypeRecord } from '../records.js';
import { UnreadableError } from '../UnreadableError.js';
import { ENTRY, enter, followLead, type Lead } from './discover.js';
import { mayBeDuplicate } from './duplicates.js';
import { nestedLinks } from './links.js';

async function markdownFor(page: Page): Promise<ToMarkdown> {
  const { markdown } = await import('../prose/markdown.js');
  return (html) => markdown(html, page.url);
}

function index(page: Page, toMarkdown: ToMarkdown, isEntry: boolean): void {
  const records = readTypePage(page.text, page.url, toMarkdown);
  if (records) {
    const collection = mayBeDuplicate(records[0] as TypeRecord, isEntry) ? SPARE_COLLECTION : COLLECTION;
    for (const record of records) page.emit(collection, record);
    for (const url of nestedLinks(page, records[0].name)) page.follow(url);
  } else if (!isEntry) throw new UnreadableError('it declares no type in a markup of javadoc');
}

export async function think(page: Page, wantsMarkdown: boolean): Promise<void> {
  page.skipLinks();
  if (typeof page.data === 'object') return followLead(page, page.data as Lead);
  if (page.status >= 300) return;
  const isEntry = page.url === page.baseUrl || page.data === ENTRY;
  try {
    if (isEntry) enter(page);
    index(page, wantsMarkdown ? await markdownFor(page) : undefined, isEntry);
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    page.fail(`Could not read ${page.url}: ${error.message}`);
  }
}

import { unescape as percentDecode } from 'node:querystring';
import { type PageContent, pageMarkdown, parsePage } from '../../src/index.js';

/** Where in the page's Markdown the section with that fragment begins. The page must have its `rawHtml`. */
export function sectionStart({ type, url, rawHtml = '', markdown }: PageContent, fragment: string): number | undefined {
  if (type !== 'html') return undefined;
  const own = pageMarkdown(parsePage(rawHtml, url), {});
  const spellings = [fragment, percentDecode(fragment)];
  const heading = own.headings.find((one) => one.fragment !== null && spellings.includes(one.fragment));
  // The owner's settings may have chosen other content, in which the offset means nothing.
  return heading && markdown.startsWith(own.markdown.slice(0, heading.offset + 1)) ? heading.offset : undefined;
}

import { createRequire } from 'node:module';
import type { Page } from '../../src/index.js';
import type { FoundLink } from './pageRecords.js';

const PROPERTY = /^(og:image(:url|:secure_url)?|twitter:image(:src|[0-3])?)$/i;
const MENTION = /(?:og|twitter):image/gi;

let htmlparser2: typeof import('htmlparser2') | undefined;

/** A quick test, which spares most pages without a share image the cost of being decoded. */
function mayNameImage({ body, encoding }: Page): boolean {
  return [':image', ':Image', ':IMAGE'].some((word) => body.includes(word)) || /^utf-16/i.test(encoding);
}

/** The `content` and position of each `<meta>` that names a share image. Parsing stops after the last mention of one. */
function metasIn(html: string): [href: string, position: number][] {
  let last = -1;
  for (const { index } of html.matchAll(MENTION)) last = index;
  if (last < 0) return [];
  htmlparser2 ??= createRequire(import.meta.url)('htmlparser2') as typeof import('htmlparser2');
  const metas: [string, number][] = [];
  let templates = 0;
  const parser = new htmlparser2.Parser({
    onopentag(tag, { property = '', name = '', content = '' }): void {
      if (parser.startIndex > last) parser.pause();
      if (tag === 'template') templates++;
      const isImage = tag === 'meta' && [...property.split(/\s+/), name.trim()].some((word) => PROPERTY.test(word));
      if (isImage && templates === 0 && content.trim() !== '') metas.push([content.trim(), parser.startIndex]);
    },
    onclosetag(tag): void {
      if (tag === 'template') templates--;
    },
  });
  parser.write(html);
  return metas;
}

/** The images that Open Graph and Twitter cards show for a page. No browser loads them, so they are not among its links. */
export function shareImagesOf(page: Page): FoundLink[] {
  if (!mayNameImage(page)) return [];
  const lineBreak = /\r\n?|\n/g;
  let next = lineBreak.exec(page.text);
  let line = 1;
  return metasIn(page.text).flatMap(([href, position]): FoundLink[] => {
    for (; next && next.index < position; next = lineBreak.exec(page.text)) line++;
    const url = page.resolve(href);
    if (url?.startsWith('data:')) return [];
    return [{ url: url ?? href, kind: 'asset', malformed: url === undefined, line, text: '' }];
  });
}

import type { LinkPlace } from '../../api/page.js';
import { type Excerpt, spansIn } from './excerpt.js';
import { Mark } from './html/codes.js';
import { kindOf, type MarkedLinks, namesUrls } from './MarkedLinks.js';
import type { Marks } from './Marks.js';

/** Each place that names a well-formed URL. `placesInFrame` reads a `srcdoc`, and its ranges count characters. */
export function placesOf(marks: Marks, links: MarkedLinks, placesInFrame: (html: string) => LinkPlace[]): LinkPlace[] {
  const urls = links.plainUrls();
  const places: LinkPlace[] = [];
  const frames: Excerpt[] = [];
  for (let index = 0; index < marks.count; index++) {
    const type = marks.type(index);
    if (type === Mark.SRCDOC) frames.push(marks.excerpt(index));
    if (!namesUrls(type)) continue;
    const kind = kindOf(type);
    const attribute = marks.attribute(index);
    const target = type <= Mark.ASSET ? marks.extra(index) : -1;
    if (target >= 0) {
      const href = marks.text(index);
      places.push({ href, url: urls[target], kind, start: marks.start(index), end: marks.end(index), attribute });
      continue;
    }
    for (const { href, start, end } of links.spansOf(index)) {
      const resolution = links.resolve(href);
      if (typeof resolution !== 'string') places.push({ href, url: resolution.url, kind, start, end, attribute });
    }
  }
  if (frames.length === 0) return places;
  // The scanner holds one document at a time, so the frames come last.
  const framed = frames.flatMap((frame) => spansIn(marks.bytes, frame, placesInFrame));
  return places.concat(framed).sort((a, b) => a.start - b.start);
}

import { select } from '../../../src/index.js';
import { writesMonthFirst } from '../date.js';
import type { Outline } from './Outline.js';

function stated({ root }: Outline): string | null {
  const [html] = select(root, 'html');
  const [tag] =
    /^[a-z]{2,3}(-[a-z]{2})?\b/i.exec((html?.attribs.lang ?? html?.attribs['xml:lang'] ?? '').replace('_', '-')) ?? [];
  return tag && Intl.NumberFormat.supportedLocalesOf(tag).length > 0 ? tag : null;
}

/** The page's language, unless its own dates show the other order of day and month. */
export function localeOf(outline: Outline): string | null {
  const locale = stated(outline);
  const dates = outline.boxes
    .filter((box) => box.dates > 0 && box.ownText > 0 && box.text < 100)
    .slice(0, 200)
    .map((box) => /\b(\d\d?)[/-](\d\d?)[/-]\d\d/.exec(outline.textOf(box)) ?? []);
  const [dayFirst, monthFirst] = [1, 2].map((place) => dates.some((date) => Number(date[place]) > 12));
  if (dayFirst === monthFirst || (locale !== null && writesMonthFirst(locale) === monthFirst)) return locale;
  return monthFirst ? 'en-US' : 'en-GB';
}

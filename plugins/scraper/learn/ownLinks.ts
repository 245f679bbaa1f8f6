import type { Parts } from './likeItems.js';
import { around, type Box, isHeading, isPerson, type Outline } from './Outline.js';

const MOST_LINKS = 25;
const ACTS = /add.?to.?(cart|basket)|wishlist|compare|\b(vote|share|reply|quote|login|tag)\b/i;

export const pageOf = (href: string = ''): string => href.split('#')[0];

export const isTitle = (link: Box): boolean =>
  link.headings > 0 ||
  around(link, 3).some((box) => isHeading(box) || /\b(title|name|headline|subject)\b/.test(box.hints));

function weightOf(link: Box, isFirst: boolean): number {
  const signs = 4 * Number(isTitle(link)) + 2 * Number(link.images > 0) + 1.5 * Number(isFirst);
  return (1 + signs + Math.min(link.text, 60) / 20) * (isPerson(link) ? 0.3 : 1);
}

/** An item's own page is the one that its title and its picture lead to, and that the other items do not link to. */
export function ownLinks(outline: Outline, items: Parts[]): (Box | undefined)[] {
  const all = items.map((parts) => {
    const first = parts[0].firstLink;
    return outline.links.slice(first, Math.min((parts.at(-1) as Box).endLink, first + MOST_LINKS));
  });
  const counts = new Map<string, number>();
  for (const page of all.flatMap((links) => [...new Set(links.map(({ href }) => pageOf(href)))])) {
    counts.set(page, (counts.get(page) ?? 0) + 1);
  }
  return all.map((links) => {
    const pages = new Map<string, { link: Box; best: number; votes: number }>();
    links.forEach((link, index) => {
      const page = pageOf(link.href);
      const count = counts.get(page) as number;
      if (page === outline.page.url || (count > 2 && count > items.length / 4) || ACTS.test(link.hints)) return;
      const weight = weightOf(link, index === 0) / count;
      const { link: known = link, best = 0, votes = 0 } = pages.get(page) ?? {};
      pages.set(page, { link: weight > best ? link : known, best: Math.max(weight, best), votes: votes + weight });
    });
    return [...pages.values()].sort((a, b) => b.votes - a.votes)[0]?.link;
  });
}

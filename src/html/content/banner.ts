// A site's header may hold the page's only `<h1>`, which would shield its menus as those of a title.
import { isElement } from '../select/tree.js';
import { textOf } from '../select/visibleText.js';
import type { Box } from './Box.js';
import type { Outline } from './Outline.js';
import { Role } from './roles.js';

const LEAST_LINKS = 5;

/** A `<header>` of the whole page, and not of an article or a section in it. */
export function isBanner(box: Box): boolean {
  if (box.name !== 'header') return box.element.attribs.role === 'banner';
  for (let up = box.parent; up; up = up.parent)
    if (up.is(Role.MAIN) || up.name === 'article' || up.name === 'section') return false;
  return true;
}

/** Whether the page's `<title>` starts with the words of the heading. */
function namesPage({ unread }: Outline, heading: Box | undefined): boolean {
  const head = unread.find(({ name }) => name === 'head')?.children.filter(isElement);
  const title = head?.find(({ name }) => name === 'title');
  if (!title || !heading) return false;
  const [whole, start] = [title, heading.element].map((each) => textOf(each).replace(/[^\p{L}\p{N}]+/gu, ''));
  return start !== '' && whole.startsWith(start);
}

/** Drops the menus of a manual's banner, and its heading too if the next one is the page's title, which it returns. */
export function dropBanner(outline: Outline): Box | undefined {
  const [page] = outline.boxes;
  const title = outline.boxes.find((box) => box.name === 'h1' && !box.dropped);
  let banner = title?.parent;
  while (banner && banner.name !== 'header' && !isBanner(banner)) banner = banner.parent;
  if (!banner || !isBanner(banner) || banner.links < LEAST_LINKS || !banner.isMostlyLinks) return undefined;
  if (banner.text > page.text / 2 && page.prose === banner.prose) return undefined;
  const { end } = banner;
  const next = outline.boxes.find((box) => box.index >= end && box.isHeading && box.text > 0);
  if (namesPage(outline, next)) {
    outline.drop([banner]);
    return next;
  }
  outline.drop(outline.outermost(banner, (box) => box.isBlock && box.isMostlyLinks && !box.holds(title)));
  return undefined;
}

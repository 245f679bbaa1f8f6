import type { Box } from './Box.js';
import type { Layout } from './layout.js';
import { heaviest } from './Outline.js';
import { Role } from './roles.js';
import { words } from './tags.js';

/** Less prose than this does not tell where the content is. */
const SHORT_ARTICLE = 300;
/** More pictures than this beside a text are a listing's. */
const GALLERY = 10;
/** A box with one of these among its children is itself the text, and no wrapper around it. */
const PARTS_OF_TEXT = words('p pre ul ol dl table blockquote h2 h3 h4');
const ARTICLE_CLASS = /(?:^|\s)(?:article|post|story|entry|hentry)(?:\s|$)/;

/** Whether `other`, a sibling of `core`, carries on the same text. */
function continues(other: Box, core: Box, { genre, title }: Layout): boolean {
  if (other === core || other.text === 0) return false;
  if (PARTS_OF_TEXT.has(other.name) && !other.isMostlyLinks && other.index > (title?.index ?? 0)) return true;
  if (
    other.is(Role.SECTION) &&
    other.heading &&
    (other.heading.name === core.heading?.name || other.name === 'section')
  )
    return true;
  if (genre === 'manual' && (other.heading || other.is(Role.CONTENTS))) return true;
  if (genre === 'thread' && other.index > core.index && other.is(Role.COMMENTS | Role.BODY)) return true;
  const isAlike = other.name === core.name && other.element.attribs.class === core.element.attribs.class;
  return isAlike && (other.prose > 0 || other.heading !== undefined);
}

/** How much of the prose a core must have: less if it has the title, and more if it would leave that behind. */
function shareOfCore(core: Box, box: Box, { genre, title }: Layout): number {
  if (genre === 'article') return 0.75;
  if (core.holds(title)) return genre === 'manual' ? 0.85 : 0.7;
  return box.holds(title) ? 0.92 : 0.85;
}

/** The child that holds nearly all the prose, if its siblings are only its surroundings. */
function coreOf(box: Box, layout: Layout): Box | undefined {
  const { outline, scope, genre } = layout;
  const children = outline.childrenOf(box);
  const core = heaviest(children);
  if (!core || box.ownText > 0 || core.exhibits < box.exhibits) return undefined;
  if (box !== layout.main && box.holds(layout.main) && !core.holds(layout.main)) return undefined;
  if (PARTS_OF_TEXT.has(core.name) && core.name !== 'table') return undefined;
  const least = Math.max(SHORT_ARTICLE, shareOfCore(core, box, layout) * scope.prose, (scope.text - core.text) / 3);
  if (core.prose < least || (genre !== 'article' && box.images - core.images > GALLERY)) return undefined;
  if (genre === 'thread' && core.is(Role.BODY)) return undefined;
  return children.some((other) => continues(other, core, layout)) ? undefined : core;
}

/** The box inside `top` that is named as the one article, if it has enough of the prose. */
function articleIn(top: Box, { outline, genre, title }: Layout): Box | undefined {
  const holds = (box: Box, share: number): boolean => box.prose > Math.max(SHORT_ARTICLE, share * top.prose);
  const bodies = outline.outermost(top, (box) => box.is(Role.BODY) && box.prose > 100);
  if (bodies.length === 1 && holds(bodies[0], 0.5)) return bodies[0];
  const [article] = outline.outermost(
    top,
    (box) => box.holds(title) && (box.name === 'article' || ARTICLE_CLASS.test(box.element.attribs.class ?? '')),
  );
  return article && holds(article, genre === 'article' ? 0.15 : 0.4) ? article : undefined;
}

/** The smallest box that holds the page's content. */
export function narrow(layout: Layout): Box {
  const { scope, genre, title, body } = layout;
  if (genre === 'manual' && body?.holds(title) && body.prose > 0.8 * scope.prose) return body;
  if (genre === 'manual' && scope.is(Role.MAIN)) return scope;
  let top = scope;
  for (let core = coreOf(top, layout); core; core = coreOf(top, layout)) top = core;
  return genre === 'thread' || genre === 'manual' ? top : (articleIn(top, layout) ?? top);
}

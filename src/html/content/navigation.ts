import type { Box } from './Box.js';
import type { Layout } from './layout.js';
import { heaviest, total } from './Outline.js';
import { Role } from './roles.js';

function isNavigation(box: Box, { scope, title, body }: Layout): boolean {
  if (!box.is(Role.NAVIGATION | Role.SIDEBAR | Role.CONTENTS | Role.HEADER)) return false;
  if (box.is(Role.NOTE) || box.isWording || box.holds(body)) return false;
  if (title && box.holds(title) && (title.linkText < title.text || box.text > 0.8 * scope.text)) return false;
  // A chapter's page is its table of contents.
  if (box.naming.role === Role.CONTENTS) return box.jumps > box.links / 2;
  const isLinks = box.linkText > box.text / 2;
  if (box.name === 'nav' || box.naming.cue === 'navigation') return isLinks || box.prose <= scope.prose / 2;
  if (box.name === 'table' && box.naming.cue === 'nav' && box.links > 0 && box.text < 200) return true;
  if (box.prose > 0.3 * scope.prose) return false;
  const isSiteHeader = box.is(Role.HEADER) && !scope.is(Role.MAIN) && title !== undefined && box.index < title.index;
  return isSiteHeader || (isLinks && box.is(Role.NAVIGATION | Role.SIDEBAR | Role.CONTENTS));
}

/** On an index page the list of links comes after the title, is most of the page, and ends it. */
function indexAmong(lists: Box[], { outline, scope, title }: Layout): Box | undefined {
  const mayBeIndex = (box: Box): boolean =>
    !box.is(Role.SIDEBAR | Role.HEADER) && box.jumps < box.links && box.index > (title?.index ?? 0);
  const list = heaviest(lists.filter(mayBeIndex));
  if (!list || !title) return undefined;
  const rest = scope.text - total(lists, 'text');
  if (list.text < rest || (!scope.is(Role.MAIN) && rest > title.text)) return undefined;
  const after = outline.outermost(scope, (box) => box.index >= list.end && box.ownText > 0 && !box.inLink);
  return after.length === 0 ? list : undefined;
}

/** Drops menus, however much of a short page they are. */
export function dropNavigation(layout: Layout): void {
  const { outline, scope } = layout;
  const lists = outline.outermost(scope, (box) => isNavigation(box, layout));
  const index = indexAmong(lists, layout);
  outline.drop(lists.filter((box) => box !== index));
}

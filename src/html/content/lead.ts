import type { Box } from './Box.js';
import type { Layout } from './layout.js';
import { Role } from './roles.js';

const SITE = Role.HEADER | Role.NAVIGATION | Role.SIDEBAR;

/** The page's title with its introduction, where they stand before a `<main>` that has no title of its own. */
export function leadOf({ outline, scope, title }: Layout): Box | undefined {
  if (title || !scope.is(Role.MAIN) || scope.heading?.name === 'h2') return undefined;
  const isTitle = (box: Box): boolean => box.name === 'h1' && box.end <= scope.index && box.linkText < box.text;
  const heading = outline.outermost(outline.boxes[0], isTitle).at(-1);
  if (!heading) return undefined;
  let lead = heading;
  for (let up = heading.parent; up && !up.holds(scope); up = up.parent) {
    if (up.is(SITE)) return undefined;
    if (up.heading === heading && up.linkText < up.text / 2) lead = up;
  }
  // A heading on its own may as well be the site's name.
  if (lead.text === heading.text) return undefined;
  outline.drop(outline.outermost(lead, (box) => box.is(Role.CONTROL | Role.NAVIGATION) && !box.holds(heading)));
  return lead;
}

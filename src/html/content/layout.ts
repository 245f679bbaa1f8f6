import type { Box } from './Box.js';
import type { Genre } from './genre.js';
import { heaviest, type Outline } from './Outline.js';
import { Role } from './roles.js';

/** The landmarks by which the rest of a page is judged. */
export interface Layout {
  outline: Outline;
  genre: Genre;
  /** The page's `<main>`, or else all of it. */
  scope: Box;
  title: Box | undefined;
  /** The box that is named as the article's text. */
  body: Box | undefined;
}

export function layoutOf(outline: Outline, genre: Genre): Layout {
  const [page] = outline.boxes;
  const main = heaviest(outline.outermost(page, (box) => box.is(Role.MAIN)));
  const isFilled = main && (main.prose > 0.1 * page.prose || main.weight > 0.1 * page.weight || main.heading);
  const scope = isFilled ? main : page;
  const titles = outline.outermost(scope, (box) => box.name === 'h1' && box.text > 0);
  // A heading that is only a link is more often the site's name.
  const title = titles.find((box) => box.linkText < box.text) ?? titles.at(-1);
  const body = heaviest(outline.outermost(scope, (box) => box.is(Role.BODY)));
  return { outline, genre, scope, title, body: body && body.weight > 0.2 * scope.weight ? body : undefined };
}

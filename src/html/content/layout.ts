import type { Box } from './Box.js';
import type { Genre } from './genre.js';
import { heaviest, type Outline, total } from './Outline.js';
import { Role } from './roles.js';

/** More `<h1>` links than this are the items of a listing. */
const MOST_TITLES = 3;

/** The landmarks by which the rest of a page is judged. */
export interface Layout {
  outline: Outline;
  genre: Genre;
  /** The page's `<main>`, or else all of it. */
  scope: Box;
  /** Its `<main>`, which may be less than the scope. */
  main: Box | undefined;
  title: Box | undefined;
  /** The box that is named as the article's text. */
  body: Box | undefined;
}

export function layoutOf(outline: Outline, genre: Genre, knownTitle: Box | undefined): Layout {
  const [page] = outline.boxes;
  const main = heaviest(outline.outermost(page, (box) => box.is(Role.MAIN)));
  const isFilled = main && (main.prose > 0.1 * page.prose || main.weight > 0.1 * page.weight || main.heading);
  // Some pages mark only their first block as `<main>`.
  const beside = total(
    outline.outermost(page, (box) => box === main || box.is(Role.HEADER | Role.SIDEBAR)),
    'prose',
  );
  const isPart = main && genre !== 'manual' && page.prose - beside > Math.max(500, 2.3 * main.prose);
  const scope = isFilled && !isPart ? main : page;
  const titles = outline.outermost(scope, (box) => box.name === 'h1' && box.text > 0);
  // A heading that is only a link is more often the site's name.
  const title =
    knownTitle ??
    titles.find((box) => box.linkText < box.text) ??
    (titles.length > MOST_TITLES ? undefined : titles.at(-1));
  const body = heaviest(outline.outermost(scope, (box) => box.is(Role.BODY)));
  return {
    outline,
    genre,
    scope,
    main: isFilled ? main : undefined,
    title,
    body: body && body.weight > 0.2 * scope.weight ? body : undefined,
  };
}

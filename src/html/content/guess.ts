import type { Box } from './Box.js';
import { dropBanner } from './banner.js';
import { dropChrome, dropHidden, dropSkipLinks, readIds } from './chrome.js';
import { dropClutter } from './clutter.js';
import { commentsOf, dropProfiles, isDiscussion } from './comments.js';
import { dropExtras } from './extras.js';
import { genreOf } from './genre.js';
import { layoutOf } from './layout.js';
import { leadOf } from './lead.js';
import { narrow } from './narrow.js';
import { dropNavigation } from './navigation.js';
import type { Outline } from './Outline.js';
import { keepSections } from './sections.js';

/** Drops from the outline what is not content, surest cut first, and returns the boxes that hold the content. */
export function guessContent(outline: Outline): Box[] {
  const genre = genreOf(outline);
  readIds(outline, genre);
  keepSections(outline);
  dropSkipLinks(outline);
  dropChrome(outline);
  dropHidden(outline);
  const layout = layoutOf(outline, genre, genre === 'manual' ? dropBanner(outline) : undefined);
  dropNavigation(layout);
  const comments = commentsOf(layout);
  if (isDiscussion(comments, layout)) layout.genre = 'thread';
  else outline.drop(comments);
  dropExtras(layout);
  if (layout.genre === 'thread') dropProfiles(layout);
  const top = narrow(layout);
  dropClutter(layout, top);
  const { title } = layout;
  const lead = leadOf(layout);
  if (lead) return [lead, top];
  return title && !title.dropped && title.end <= top.index ? [title, top] : [top];
}

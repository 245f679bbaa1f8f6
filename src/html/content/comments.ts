import type { Box } from './Box.js';
import { dropMinor } from './extras.js';
import type { Layout } from './layout.js';
import { total } from './Outline.js';
import { Role } from './roles.js';
import { sells } from './sells.js';

/** With no more prose than this beside them, the comments are what a page is for. */
const OPENING_POST = 600;
const EMPTY_ARTICLE = 200;

export function commentsOf({ outline, scope, title, genre }: Layout): Box[] {
  let isOffer: boolean | undefined;
  return outline.outermost(scope, (box) => {
    if (!box.is(Role.COMMENTS) || box.isWording || box.holds(title)) return false;
    // Reviews are remarks only below a product. Elsewhere they are what the page shows.
    if (box.naming.cue.startsWith('review')) {
      isOffer ??= outline.boxes.some(sells);
      return isOffer;
    }
    // In a manual, one comment is a remark of the author's.
    return genre !== 'manual' || box.naming.cue !== 'comment';
  });
}

/** Whether the comments are the page's content, and not remarks below it. */
export function isDiscussion(comments: Box[], { scope, genre }: Layout): boolean {
  if (genre === 'thread') return true;
  const rest = scope.prose - total(comments, 'prose');
  return rest < (genre === 'other' ? OPENING_POST : EMPTY_ARTICLE) && total(comments, 'weight') > scope.weight / 2;
}

/** Of all that a forum says about a post's writer, only the name stays. It comes first. */
export function dropProfiles(layout: Layout): void {
  const { outline, scope, title } = layout;
  dropMinor(layout, scope, 0.5, (box) => box.is(Role.SIGNATURE));
  const profiles = outline.outermost(scope, (box) => box.is(Role.PROFILE) && box.prose < 100 && !box.holds(title));
  const allButName = (profile: Box): Box[] => {
    const [name] = outline.outermost(profile, (box) => box.ownText > 1);
    return outline.outermost(profile, (box) => !box.holds(name));
  };
  outline.drop(profiles.flatMap(allButName));
}

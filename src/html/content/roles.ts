// What an element says about itself: by its tag, its ARIA role, and the words of its class and id.

import type { Element } from 'domhandler';
import { interned } from '../../model/interned.js';

export enum Role {
  NONE = 0,
  MAIN = 1 << 0,
  /** Named as the text of an article or a post. */
  BODY = 1 << 1,
  /** The site around the page: bars, dialogs and footers. */
  CHROME = 1 << 2,
  NAVIGATION = 1 << 3,
  CONTENTS = 1 << 4,
  SIDEBAR = 1 << 5,
  /** Seldom content: sharing, promotion, forms and filters. */
  EXTRA = 1 << 6,
  CONTROL = 1 << 7,
  COMMENTS = 1 << 8,
  /** Bylines, dates and tags. */
  DETAILS = 1 << 9,
  /** What a forum says about the writer of a post. */
  PROFILE = 1 << 10,
  HEADER = 1 << 11,
  HIDDEN = 1 << 12,
  /** Tabs and accordions, whose hidden parts a click would show. */
  PANEL = 1 << 13,
  /** Set aside from the text, and yet part of it. */
  NOTE = 1 << 14,
  CAPTION = 1 << 15,
  SIGNATURE = 1 << 16,
  /** Hidden from the eye, and read out by a screen reader. */
  SPOKEN = 1 << 17,
  /** Its tag or its ARIA role says what it is, and not only a class or an id. */
  DECLARED = 1 << 18,
  /** Named like clutter, and found to be a part of the text. */
  SECTION = 1 << 19,
}

export interface Naming {
  readonly role: Role;
  /** The word that gave the role. */
  readonly cue: string;
}

export const UNNAMED: Naming = { role: Role.NONE, cue: '' };

const DECLARED: Naming = { role: Role.DECLARED, cue: '' };

/** The roles for which a box may be dropped. */
export const CLUTTER =
  Role.CHROME |
  Role.NAVIGATION |
  Role.CONTENTS |
  Role.SIDEBAR |
  Role.EXTRA |
  Role.CONTROL |
  Role.COMMENTS |
  Role.DETAILS |
  Role.PROFILE |
  Role.SIGNATURE;

function table(lists: [Role, string][]): Map<string, Naming> {
  return new Map(
    lists.flatMap(([role, list]) =>
      list.split(/\s+/).map((cue) => [interned(cue), { role, cue: interned(cue) }] as const),
    ),
  );
}

const TAGS = table([
  [Role.MAIN, 'main'],
  [Role.CHROME, 'footer dialog search'],
  [Role.NAVIGATION, 'nav'],
  [Role.SIDEBAR, 'aside'],
  [Role.EXTRA, 'form'],
  [Role.CONTROL, 'button label'],
  [Role.CAPTION, 'figcaption'],
  [Role.HEADER, 'header'],
  [Role.HIDDEN, 'noscript'],
]);

const ARIA_ROLES = table([
  [Role.MAIN, 'main'],
  [Role.CHROME, 'contentinfo dialog alertdialog menu menubar search toolbar tooltip'],
  [Role.NAVIGATION, 'navigation'],
  [Role.SIDEBAR, 'complementary'],
  [Role.HEADER, 'banner'],
  [Role.PANEL, 'tabpanel region'],
  [Role.NOTE, 'note doc-footnote doc-endnotes doc-tip doc-notice'],
]);

/** An entry may be two words run together, as `signup` is for `sign-up`. */
const WORDS = table([
  [
    Role.CHROME,
    `navbar navheader navfooter subnav topnav sidenav megamenu submenu breadcrumb breadcrumbs crumbs footer masthead
    topbar cookie cookies consent gdpr modal popup popover dialog drawer flyout offcanvas minicart editsection
    pageid docinfo lastmod lastmodified lastupdated editlink`,
  ],
  [Role.NAVIGATION, 'nav navigation menu pagination pager paging skip'],
  [Role.CONTENTS, 'toc ofcontents'],
  [Role.SIDEBAR, 'sidebar aside rail'],
  [
    Role.EXTRA,
    `toolbar dropdown tooltip share sharing social socials newsletter subscribe subscription signup login signin related
    recommended recommendations recs upsell popular trending ad ads advert advertisement advertising sponsor sponsored
    promo cta paywall filter filters facet facets sort noprint nocontent actions controls buttons feedback vote votes
    voting reactions likes disclaimer disclosure widget banner readmore readnext morestories optin totop quickview
    quickshop wishlist`,
  ],
  [Role.COMMENTS, 'comment comments commentlist disqus respond review reviews'],
  [Role.DETAILS, 'byline author bio meta metadata date dateline timestamp tags copyright readtime readingtime'],
  [Role.CAPTION, 'caption credit credits'],
  [Role.NOTE, 'note footnote footnotes admonition callout warning caution tip'],
  [Role.SIGNATURE, 'signature sig'],
  [Role.PROFILE, 'profile postprofile userinfo userdetails userextras usertitle authorpane avatar badges rank stats'],
  [Role.HEADER, 'header'],
  [Role.PANEL, 'tab tabs tabpanel tabbed accordion collapse collapsible faq faqs answer toggle spoiler'],
]);

const HIDING_CLASS = /^(?:hidden|hide|d-none|is-hidden|invisible)$/;
const SPOKEN_CLASS =
  /^(?:\w{1,12}-)?(?:sr-only|visually-?hidden|screen-?reader-?(?:text|only)|show-for-sr|off-?screen)$/i;
/** The same content stands a second time, for wide screens. */
const NARROW_ONLY_CLASS =
  /^(?:(?:sm|md|lg):hidden|d-(?:sm|md|lg)-none|visible-xs|(?:\w{1,12}-)?(?:hidden|hide)-{1,2}(?:on-)?(?:desktop|lg)|(?:desktop|large-up|medium-up)-{1,2}(?:hide|hidden)|mobile-only|show-for-small-only)$/;
/** Utility classes that undo a hiding class on wide screens. */
const SHOWING_CLASS = /:(?:block|flex|grid|inline|table)|\bd-\w\w-[bfgit]/;
const HIDING_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;
const BODY_CLASS = /(?:article|entry|post|story|blog|markdown)[-_]{0,2}(?:body|content|text)$/;
/** Such a class tells a state or a topic, as `has-sidebar` and `tag-social` do, or is a utility with a variant. */
const NO_NAME = /^(?:is|show|hide|tag|category)[-_]|(?:^|[-_])(?:has|no|with|without|empty)[-_]|[:[]/;
/** A generated name, in which `ad` or `nav` is chance: `38ad5ea`, `kAdMfN`. */
const HASH = /^(?=.{0,11}$).*(?:\d[a-zA-Z]|[A-Z][a-z][A-Z])|^(?=[a-f]{0,8}\d)[a-f\d]{5,}$/;
const LONGEST_NAMES = 1000;
const REMEMBERED_NAMES = 10_000;

export function join(first: Naming, second: Naming | undefined): Naming {
  if (second === undefined || second === UNNAMED) return first;
  if (first === UNNAMED) return second;
  const isSilent = (first.role & ~(Role.PANEL | Role.HEADER | Role.BODY | Role.HIDDEN | Role.SPOKEN | Role.NOTE)) === 0;
  return { role: first.role | second.role, cue: isSilent ? second.cue : first.cue };
}

function readName(name: string): Naming {
  const spelled = name
    .replace(/[a-z\d]+/gi, (word) => (HASH.test(word) ? '' : word))
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase();
  if (NO_NAME.test(spelled)) return UNNAMED;
  let naming = BODY_CLASS.test(spelled) ? { role: Role.BODY, cue: '' } : UNNAMED;
  let previous = '';
  for (const word of spelled.split(/[^a-z]+/)) {
    naming = join(naming, WORDS.get(previous + word) ?? WORDS.get(word));
    previous = word;
  }
  return naming;
}

const known = new Map<string, Naming>();

/** Reads a class list or an id. A site repeats them on every page, so they are remembered. */
export function readNames(names: string): Naming {
  let naming = known.get(names);
  if (naming) return naming;
  if (names.length > LONGEST_NAMES) return UNNAMED;
  const list = names.split(/\s+/);
  naming = list.map(readName).reduce(join);
  if (list.some((name) => HIDING_CLASS.test(name)) && !SHOWING_CLASS.test(names)) {
    naming = join(naming, { role: Role.HIDDEN, cue: '' });
  }
  if (list.some((name) => SPOKEN_CLASS.test(name)) && !/:not-sr-only/.test(names.replace(/focus\S*/g, '')))
    naming = join(naming, { role: Role.HIDDEN | Role.SPOKEN, cue: '' });
  if (list.some((name) => NARROW_ONLY_CLASS.test(name)) && !/(?:lg|xl)[:-](?:block|flex|grid|inline|table)/.test(names))
    naming = join(naming, { role: Role.HIDDEN, cue: '' });
  if (known.size >= REMEMBERED_NAMES) known.clear();
  known.set(interned(names), naming);
  return naming;
}

export function isHidden({ attribs: { hidden, style } }: Element): boolean {
  return (hidden !== undefined && hidden !== 'until-found') || (style !== undefined && HIDING_STYLE.test(style));
}

/** Reads all of an element's names but the id, which may be only the anchor of a section. */
export function namingOf(element: Element): Naming {
  const { name, attribs } = element;
  if (name === 'body' || name === 'html') return UNNAMED;
  let naming = TAGS.get(name) ?? UNNAMED;
  if (attribs.role) naming = join(naming, ARIA_ROLES.get(attribs.role));
  if (naming.role & CLUTTER) naming = join(naming, DECLARED);
  if (attribs.class) naming = join(naming, readNames(attribs.class));
  if (attribs.itemprop === 'articleBody') naming = join(naming, { role: Role.BODY, cue: '' });
  return isHidden(element) ? join(naming, { role: Role.HIDDEN, cue: '' }) : naming;
}

import type { PageLink } from '../../api/page.js';

/** A `<meta name content>` whose content may speak to crawlers. */
export interface RobotsMeta {
  /** In lower case. */
  name: string;
  content: string;
}

export type Kind = PageLink['kind'];

/** A URL inside a text, and the range that spells it. */
export interface Span {
  /** With the text's escapes undone, and not yet resolved. */
  href: string;
  start: number;
  end: number;
}

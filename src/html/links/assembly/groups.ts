import { Name as N } from '../html/Name';
import { NameGroups } from './names';

/** The HTML elements whose content is text. No script runs here, so `noscript` is not among them. */
export const RAW_TEXT: u32 = 1 << 0;
/** Elements whose start tags end the SVG or MathML that they appear in. */
export const BREAKOUT: u32 = 1 << 1;
/** Further elements that may be open around an `<svg>` which was left unclosed. */
export const CONTAINER: u32 = 1 << 2;
export const VOID: u32 = 1 << 3;
/** The elements of SVG and of MathML whose content is HTML. */
export const SVG_HOST: u32 = 1 << 4;
export const MATH_HOST: u32 = 1 << 5;
/** Elements that separate the words around them inside a link. */
export const BREAKS_TEXT: u32 = 1 << 6;
/** Elements that, like the raw text elements, do not end the search for a `<meta charset>`. */
export const IN_HEAD: u32 = 1 << 7;
/** The HTML elements that have an attribute, besides `style`, which names URLs. */
export const HOLDS_URLS: u32 = 1 << 8;
export const HAS_BACKGROUND: u32 = 1 << 9;
/** Elements that change how the markup after them is read. */
export const OPENS_CONTEXT: u32 = 1 << 10;

export const groups = NameGroups.at(memory.data(256 * 4, 4));

// biome-ignore format: a name a line would fill three screens
function defineGroups(): void {
  groups.add(RAW_TEXT, [N.SCRIPT, N.STYLE, N.TITLE, N.TEXTAREA, N.XMP, N.IFRAME, N.NOEMBED, N.NOFRAMES, N.PLAINTEXT]);
  groups.add(BREAKOUT, [
    N.B, N.BIG, N.BLOCKQUOTE, N.BODY, N.BR, N.CENTER, N.CODE, N.DD, N.DIV, N.DL, N.DT, N.EM, N.EMBED, N.H1, N.H2, N.H3,
    N.H4, N.H5, N.H6, N.HEAD, N.HR, N.I, N.IMG, N.LI, N.LISTING, N.MENU, N.META, N.NOBR, N.OL, N.P, N.PRE, N.RUBY, N.S,
    N.SMALL, N.SPAN, N.STRONG, N.STRIKE, N.SUB, N.SUP, N.TABLE, N.TT, N.U, N.UL, N.VAR,
  ]);
  groups.add(CONTAINER, [
    N.A, N.ARTICLE, N.ASIDE, N.BUTTON, N.FIGURE, N.FOOTER, N.HEADER, N.LABEL, N.MAIN, N.NAV, N.SECTION, N.TD,
    N.TEMPLATE, N.TH, N.TR,
  ]);
  groups.add(VOID, [
    N.AREA, N.BASE, N.BR, N.COL, N.EMBED, N.FRAME, N.HR, N.IMAGE, N.IMG, N.INPUT, N.LINK, N.META, N.PARAM, N.SOURCE,
    N.TRACK, N.WBR,
  ]);
  groups.add(SVG_HOST, [N.FOREIGNOBJECT, N.DESC, N.TITLE]);
  groups.add(MATH_HOST, [N.MI, N.MO, N.MN, N.MS, N.MTEXT]);
  groups.add(BREAKS_TEXT, [N.BR, N.P, N.DIV, N.LI, N.H1, N.H2, N.H3, N.H4, N.H5, N.H6, N.TD, N.TH, N.DT, N.DD]);
  groups.add(IN_HEAD, [N.HTML, N.HEAD, N.BASE, N.LINK, N.META, N.NOSCRIPT, N.OBJECT]);
  groups.add(HOLDS_URLS, [
    N.A, N.AREA, N.BASE, N.LINK, N.IMG, N.IMAGE, N.SOURCE, N.SCRIPT, N.IFRAME, N.FRAME, N.EMBED, N.AUDIO, N.TRACK,
    N.VIDEO, N.OBJECT, N.INPUT, N.META,
  ]);
  groups.add(HAS_BACKGROUND | HOLDS_URLS, [N.BODY, N.TABLE, N.THEAD, N.TBODY, N.TFOOT, N.TR, N.TD, N.TH]);
  groups.add(OPENS_CONTEXT, [N.SVG, N.MATH, N.TEMPLATE]);
}

defineGroups();

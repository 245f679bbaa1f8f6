import { NameGroups } from '../../links/assembly/names';
import { Name as N } from '../../links/html/Name';

/** The standard's special elements, which an end tag of another name cannot close. */
export const SPECIAL: u32 = 1 << 0;
/** The search for an open element ends at these. */
export const SCOPE: u32 = 1 << 1;
export const BUTTON_SCOPE: u32 = 1 << 2;
export const LIST_SCOPE: u32 = 1 << 3;
export const FORMATTING: u32 = 1 << 4;
/** Elements that close an open `p`, and need nothing else. */
export const BLOCK: u32 = 1 << 5;
export const HEADING: u32 = 1 << 6;
export const OPTIONAL_END: u32 = 1 << 7;
/** Read by the rules of the head, wherever they stand. */
export const METADATA: u32 = 1 << 8;
/** What may only stand inside a table. */
export const TABLE_PART: u32 = 1 << 9;
export const TABLE_SECTION: u32 = 1 << 10;
export const CELL: u32 = 1 << 11;
/** Elements that hold table parts and nothing else. */
export const TABLE_FRAME: u32 = 1 << 12;
/** Where SVG or MathML has an element of such a name, parse5 may take it for HTML's. */
export const MISTAKABLE: u32 = 1 << 13;
/** These two are never looked up by name: an element of SVG or MathML, and one of those whose content is HTML. */
export const FOREIGN: u32 = 1 << 14;
export const HOLDS_HTML: u32 = 1 << 15;

export const groups = NameGroups.at(memory.data(256 * 4, 4));

// biome-ignore format: a name a line would fill three screens
function defineGroups(): void {
  groups.add(BLOCK | SPECIAL, [
    N.ADDRESS, N.ARTICLE, N.ASIDE, N.BLOCKQUOTE, N.CENTER, N.DETAILS, N.DIR, N.DIV, N.DL, N.FIELDSET, N.FIGCAPTION,
    N.FIGURE, N.FOOTER, N.HEADER, N.HGROUP, N.MAIN, N.MENU, N.NAV, N.OL, N.P, N.SECTION, N.SUMMARY, N.UL,
  ]);
  groups.add(BLOCK, [N.DIALOG, N.SEARCH]);
  groups.add(HEADING | SPECIAL, [N.H1, N.H2, N.H3, N.H4, N.H5, N.H6]);
  groups.add(SCOPE | SPECIAL, [N.APPLET, N.CAPTION, N.HTML, N.MARQUEE, N.OBJECT, N.TABLE, N.TD, N.TEMPLATE, N.TH]);
  groups.add(BUTTON_SCOPE | SPECIAL, [N.BUTTON]);
  groups.add(LIST_SCOPE, [N.OL, N.UL]);
  // Elements that can have no child element are left out.
  groups.add(SPECIAL, [N.BODY, N.DD, N.DT, N.FORM, N.HEAD, N.LI, N.LISTING, N.NOSCRIPT, N.PRE, N.SELECT]);
  groups.add(FORMATTING, [
    N.A, N.B, N.BIG, N.CODE, N.EM, N.FONT, N.I, N.NOBR, N.S, N.SMALL, N.STRIKE, N.STRONG, N.TT, N.U,
  ]);
  groups.add(OPTIONAL_END | MISTAKABLE, [N.DD, N.DT, N.LI, N.OPTGROUP, N.OPTION, N.P, N.RB, N.RP, N.RT, N.RTC]);
  groups.add(METADATA, [
    N.BASE, N.BASEFONT, N.BGSOUND, N.LINK, N.META, N.NOFRAMES, N.SCRIPT, N.STYLE, N.TEMPLATE, N.TITLE,
  ]);
  groups.add(TABLE_PART | SPECIAL | MISTAKABLE, [
    N.CAPTION, N.COL, N.COLGROUP, N.TBODY, N.TD, N.TFOOT, N.TH, N.THEAD, N.TR,
  ]);
  groups.add(TABLE_SECTION, [N.TBODY, N.TFOOT, N.THEAD]);
  groups.add(CELL, [N.TD, N.TH]);
  groups.add(TABLE_FRAME, [N.TABLE, N.TBODY, N.TFOOT, N.THEAD, N.TR]);
  groups.add(MISTAKABLE, [N.FRAMESET, N.HTML, N.SELECT, N.TEMPLATE]);
}

defineGroups();

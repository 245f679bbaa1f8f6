// Both TypeScript and AssemblyScript compile this file, so it imports nothing.

/** The names that are told apart by number. `_` stands for `-` and `$` for `:`. None is longer than 16 letters. */
// biome-ignore format: a name a line would fill three screens
export enum Name {
  OTHER,
  // Attributes come first, so that a set of them fits in 32 bits.
  ALT, BACKGROUND, CHARSET, CLASS, COLOR, CONTENT, DATA, DATA_SRC, DATA_SRCSET, ENCODING, FACE, HREF, HTTP_EQUIV, ID,
  IMAGESRCSET, NAME, POSTER, REFERRERPOLICY, REL, SHADOWROOTMODE, SIZE, SRC, SRCDOC, SRCSET, STYLE, TYPE, XLINK$HREF,
  // What follows `data-` in the attributes of lazy loading, beside `src`, `srcset`, `poster` and `background`.
  LAZY_SRC, LAZY_SRCSET, LAZY, LAZYLOAD, LAZY_LOAD, ORIGINAL, ORIGINAL_SRC, ORIGINAL_SET, ORIG_SRC, ECHO, SRC_RETINA,
  LAZY_BG, LAZY_BACKGROUND, BG, BG_HIDPI, BG_IMAGE, BG_MULTI, BG_SET, BG_SRC, BG_URL, BGSET, BACKGROUND_SRC,
  BACKGROUND_IMAGE,
  // SVG's attributes that may hold a `url()`.
  CLIP_PATH, CURSOR, FILL, FILTER, MARKER_END, MARKER_MID, MARKER_START, MASK, STROKE,
  // Attributes that only a page's signature or a sitemap has.
  CHECKED, HREFLANG, ROLE, SELECTED, VALUE, WIDTH,
  // Values of attributes.
  CONTENT_TYPE, STYLESHEET,
  // Elements. `style` and `data` are above.
  A, ADDRESS, ANNOTATION_XML, APPLET, AREA, ARTICLE, ASIDE, AUDIO, B, BASE, BASEFONT, BGSOUND, BIG, BLOCKQUOTE, BODY,
  BR, BUTTON, CANVAS, CAPTION, CENTER, CODE, COL, COLGROUP, DD, DESC, DETAILS, DIALOG, DIR, DIV, DL, DT, EM, EMBED,
  FEIMAGE, FIELDSET, FIGCAPTION, FIGURE, FONT, FOOTER, FOREIGNOBJECT, FORM, FRAME, FRAMESET, H1, H2, H3, H4, H5, H6,
  HEAD, HEADER, HGROUP, HR, HTML, I, IFRAME, IMAGE, IMG, INPUT, KEYGEN, LABEL, LEGEND, LI, LINK, LISTING, MAIN, MALIGNMARK,
  MARQUEE, MATH, MENU, META, MGLYPH, MI, MN, MO, MS, MTEXT, NAV, NOBR, NOEMBED, NOFRAMES, NOSCRIPT, OBJECT, OL,
  OPTGROUP, OPTION, P, PARAM, PLAINTEXT, PRE, RB, RP, RT, RTC, RUBY, S, SCRIPT, SEARCH, SECTION, SELECT, SMALL,
  SOURCE, SPAN, STRIKE, STRONG, SUB, SUMMARY, SUP, SVG, TABLE, TBODY, TD, TEMPLATE, TEXTAREA, TFOOT, TH, THEAD,
  TITLE, TR, TRACK, TT, U, UL, USE, VAR, VIDEO, WBR, XMP,
  /** Other names are numbered from here on, anew for each document. */
  COUNT,
}

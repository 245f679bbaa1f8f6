// The numbers that pass between TypeScript and AssemblyScript. Both compile this file, so it imports nothing.

/** A block is one number: its length, its hash, and in the lowest bit whether a menu, sidebar or footer holds it. */
export const LENGTH_SHIFT = 22;
export const IN_LANDMARK = 1;

/** The int32s that `signatureFields` gives. A list takes two: the addresses between which it lies. */
export enum Field {
  /** The bits of `Sign`. */
  SIGNS,
  ANCHORS,
  /** The letters and digits of all blocks. */
  LENGTH,
  RANGES,
  BLOCKS = 5,
  NAMES = 7,
  PIECES = 9,
}

export enum Sign {
  PASSWORD = 1,
  REFRESH = 2,
  SCRIPT = 4,
  /** These are known only with the text. `EMBEDS` is a frame, a player or a canvas. */
  CLOSED = 8,
  EMBEDS = 16,
  /** It has an element besides those that every document has. */
  MARKUP = 32,
}

/** A range is three int32s: one of these, and its start and end in the document. */
export enum Range {
  TITLE,
  /** The markup inside an `h1`. */
  HEADING,
  CANONICAL,
  ROBOTS,
  /** The rest are noted only with the text. The URL or the code of a script that runs. */
  SCRIPT_URL,
  SCRIPT_CODE,
  /** A container that shows nothing, or only that it is loading: its name, and then its id. */
  HOLE_TAG,
  HOLE_ID,
  /** A `<link>`: its `href`, and then its `rel` and its `type`. */
  LINK_HREF,
  LINK_REL,
  LINK_TYPE,
}

/** The int32s of a piece: a run of text between two tags, an image, a field's value, a link's target or a script. */
export enum Piece {
  /** The bits of `Trait`, and above `LETTERS_SHIFT` its letters and digits. */
  TRAITS,
  HASH,
  /** For a text, a hash of the letters from its start on, whatever tags come between. For a link, one of its path. */
  OPENING,
  /** A hash of the markup around it, and one of its first word without a digit, or 0. */
  PLACE,
  LEAD,
  START,
  END,
  COUNT,
}

export const LETTERS_SHIFT = 16;
/** How many letters make an opening. */
export const OPENING_LETTERS = 32;

export enum Trait {
  TEXT = 1,
  IMAGE = 2,
  FIELD = 4,
  LINK = 8,
  /** A script of JSON, and any other. */
  DATA = 16,
  CODE = 32,
  /** In a menu, or in the page's own footer. */
  IN_MENU = 64,
  IN_LINK = 128,
  IN_FORM = 256,
  IN_HEADING = 512,
  /** The title or an `h1`. */
  IS_NAME = 1024,
  /** It begins a paragraph, an item or a row. */
  STARTS_LINE = 2048,
  /** A label, a button or a legend. */
  IN_CONTROL = 4096,
  /** It says nothing by itself: "Loading", a logo, an icon, or the choice in a list. */
  IS_PLACEHOLDER = 8192,
  HAS_DIGIT = 16384,
  /** Some forums give all their text there to a visitor without scripts. */
  IN_NOSCRIPT = 32768,
}

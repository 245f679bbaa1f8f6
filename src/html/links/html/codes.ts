// The numbers that pass between TypeScript and AssemblyScript. Both compile this file, so it imports nothing.

export enum Token {
  START_TAG,
  END_TAG,
  CDATA,
  COMMENT,
  /** Whatever else starts with `<!`, `<?` or `</`, such as a doctype. */
  DECLARATION,
  FINISHED,
}

export enum Namespace {
  HTML,
  SVG,
  MATH,
}

export enum Syntax {
  HTML,
  /** XHTML or SVG, where no element holds raw text. */
  XML,
  CSS,
}

/** What a marked range of a document holds. The kinds up to `INSTRUCTION` name URLs. */
export enum Mark {
  LINK,
  ASSET,
  SRCSET,
  REFRESH,
  CSS,
  /** An attribute of lazy loading. The mark has its name without `data-`. */
  LAZY,
  INSTRUCTION,
  BASE,
  /** A `<meta>` that may speak to crawlers has both of these, in this order. */
  META_NAME,
  META_CONTENT,
  /** The content of a `<meta name=referrer>`. */
  PAGE_POLICY,
  /** A `referrerpolicy`, or a `rel` that may say `noreferrer`. It follows the other marks of its tag. */
  TAG_POLICY,
  /** The document in a frame's `srcdoc`. */
  SRCDOC,
  ANCHOR,
  /** An image's alternative text, which describes the URLs of its tag. */
  ALT,
  /** The marks from here on belong to the last `<a>` that had a link. */
  LINK_TEXT,
  LINK_BREAK,
  LINK_ALT,
}

/** A mark is four int32s. These are the places of its bytes, and of its further numbers. */
export enum MarkByte {
  TYPE,
  ESCAPING,
  TAG,
  ATTRIBUTE,
}

export enum MarkNumber {
  START = 1,
  END,
  /**
   * A plain URL's number among the targets, else -1. For `CSS` and `LAZY` where its tag starts, for `ALT` where it
   * ends, and for `TAG_POLICY` the tag's first mark.
   */
  EXTRA,
  COUNT,
}

/** Which character references a range can hold. */
export enum Escaping {
  NONE,
  TEXT,
  ATTRIBUTE,
  /** ASCII without `&` and NUL: the bytes are their own text. */
  VERBATIM,
}

/** What an attribute's value makes of its element. */
export enum ValueMeaning {
  NO,
  YES,
  /** Only for `rel`, where `YES` means a link. */
  ASSET,
}

/** The int32s of a start tag that `findTags` has found. Those from `START` on are places in the document. */
export enum TagNumber {
  NAME,
  LINE,
  IN_TEMPLATE,
  /** How many attributes follow. */
  ATTRIBUTES,
  START,
  END,
  CONTENT_END,
  COUNT,
}

export enum AttributeNumber {
  NAME_START,
  NAME_END,
  /** The range of the value. */
  START,
  END,
  COUNT,
}

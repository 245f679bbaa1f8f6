// The layout of a flat tree. Both TypeScript and AssemblyScript compile this file, so it imports nothing.

/** The first three are elements, and equal their `Namespace`. */
export enum Kind {
  HTML,
  SVG,
  MATH,
  TEXT,
  /** Text in which `&` is only a character. */
  RAW_TEXT,
  COMMENT,
  DOCTYPE,
  DOCUMENT,
}

export enum Limit {
  /** As in Chromium: while more elements are open, a new one goes beside the current one, and not into it. */
  DEPTH = 512,
}

/** The int32s of a node. Nodes lie in document order, so a node's descendants follow it. */
export enum NodeField {
  LABEL,
  /** The number of the first node that is neither this one nor inside it. */
  AFTER,
  /** For an element a range of the attributes, and for the others a range of the source. */
  START,
  END,
  COUNT,
}

/** The bits of a label. */
export enum Label {
  KIND = 7,
  /** The text carries on that of the node before it. */
  JOINED = 8,
  /** While the tree is built: the element is on the stack of open elements. */
  OPEN = 16,
  /** An element's name is the label shifted by this. */
  NAME_SHIFT = 5,
}

/** The int32s of an attribute. Where a tag repeats a name, the first counts. */
export enum AttributeField {
  NAME,
  START,
  END,
  COUNT,
}

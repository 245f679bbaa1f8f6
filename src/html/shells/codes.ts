// The numbers that pass between TypeScript and AssemblyScript. Both compile this file, so it imports nothing.

/** The int32s of an outline. Its entries lie from the address at `ENTRIES` to that at `ENTRIES_END`. */
export enum Total {
  TEXT,
  PROSE,
  LINKS,
  HAS_OTHER_CONTENT,
  ENTRIES,
  ENTRIES_END,
  COUNT,
}

/** An entry is its kind and three ranges of the document. */
export enum Entry {
  /** An empty container: its tag's name, `id` and `class`. */
  HOLE,
  /** A script: its `type`, `src` and code. */
  SCRIPT,
}

export const ENTRY_NUMBERS = 7;

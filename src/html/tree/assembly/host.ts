/** Asks TypeScript whether the doctype between those addresses puts the document in quirks mode. */
export declare function isQuirky(start: usize, end: usize): bool;

/** A `dd` of a declaration's notes, under what its `dt` means. */
export interface Note {
  label: Label;
  html: string;
}

export type Label = 'parameters' | 'returns' | 'throws' | 'since' | 'default' | 'interfaces' | 'subtypes';

/** What a page says of one declaration, still as HTML. */
export interface Entry {
  signature: string;
  description: string;
  /** Null where there is no notice, and empty where it has no message. */
  deprecation: string | null;
  notes: Note[];
}

export interface TypeHead {
  entry: Entry;
  module: string | null;
  package: string;
  /** Where the search for members may begin. */
  end: number;
}

/** One generation of javadoc's type pages. */
export interface Markup {
  /** Undefined where the page is no type page of this generation. */
  type(html: string): TypeHead | undefined;
  /** Each match runs from a member's anchors to the content of its signature. */
  memberStarts(html: string, from: number): RegExpExecArray[];
  /** The member's anchors. The one that the page's own links use comes first; a second one has the erased types. */
  anchors(start: RegExpExecArray): string[];
  /** `html` runs from the end of `start` to the next member. */
  member(html: string, start: RegExpExecArray): Entry;
}

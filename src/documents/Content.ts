import type { ConvertedDocument } from '../api/documents.js';

/** What a file says of itself, unchecked. */
export interface Info {
  title?: string;
  author?: string;
  date?: string;
  language?: string;
}

/** What the reader of one format gives. */
export interface Content extends Omit<ConvertedDocument, keyof Info | 'type'> {
  info: Info;
}

import type { MarkdownHeading } from './page.js';

export type DocumentType = 'pdf' | 'docx' | 'xlsx' | 'pptx' | 'epub' | 'text' | 'markdown';

/** A file, and what is known of it. A page of `think` is one. */
export interface DocumentSource {
  /** Without Content-Encoding. */
  readonly body: Buffer;
  /** Relative links are resolved against it, and its extension counts where `mime` says nothing. */
  readonly url: string;
  readonly mime?: string;
  /** By lower-case name. Content-Type gives a text's encoding, and Content-Disposition the file's name. */
  readonly headers?: Readonly<Record<string, string>>;
}

export interface ConvertOptions {
  /** In milliseconds, 60,000 unless given. In `think`, pass `Infinity` to leave the limit to `site.parse.timeout`. */
  timeout?: number;
}

export interface DocumentLink {
  /** Absolute, with its fragment. */
  url: string;
  text: string;
  /** In a PDF. Counts from 1. */
  page?: number;
}

export interface ConvertedDocument {
  type: DocumentType;
  /** The title that the file states, else a heading at its start, else its name. */
  title: string;
  author: string | null;
  /** ISO 8601. */
  date: string | null;
  language: string | null;
  markdown: string;
  /** A PDF's have the fragment `page=N`. */
  headings: MarkdownHeading[];
  links: DocumentLink[];
  /** For each page of a PDF, the index in the Markdown at which it starts. */
  pageOffsets?: number[];
  /** The pages of a PDF that show a picture and no text. */
  scannedPages?: number[];
  problem?: undefined;
}

export interface PdfLinks {
  links: DocumentLink[];
  problem?: undefined;
}

export interface UnreadableDocument {
  /** Undefined where the file is no document at all. */
  type: DocumentType | undefined;
  problem: 'unsupported' | 'damaged' | 'oversized' | 'encrypted' | 'scanned';
  /** The cause in words, such as "the PDF is encrypted". */
  reason: string;
}

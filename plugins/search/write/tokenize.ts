import { unescape as percentDecode } from 'node:querystring';
import { type Document, EXTRA, Field, type Heading } from '../format.js';
import { MOST_HEADING_LENGTH } from '../text/clipped.js';
import { definitionOf, listedNamesIn, termOfName } from '../text/names.js';
import { Words } from '../text/Words.js';
import type { Integers } from './Integers.js';
import type { Vocabulary } from './Vocabulary.js';

/** A passage ends with the first line that takes it past this many words, or within a line at twice as many. */
const PASSAGE_WORDS = 150;

export interface Tokenized {
  /** As `Passage` describes them. */
  passages: number[];
  words: number;
  linked: number;
  targets: string[];
}

const pathOf = (url: string): string =>
  percentDecode(url.replace(/^\w+:\/\/[^/]*/, '').slice(0, MOST_HEADING_LENGTH)).replace(/(?:index)?\.\w+$/, '');

/** Where the heading's own line ends. A very long one counts as text. */
function endOfHeading(markdown: string, { text, offset, continues }: Heading): number {
  if (continues || text === '' || text.length > MOST_HEADING_LENGTH) return offset;
  const end = markdown.indexOf('\n', offset);
  return end < 0 ? markdown.length : end;
}

/** Appends the page's tokens, and cuts it into passages: a section, or a part of a long one. */
export function tokenize(document: Document, vocabulary: Vocabulary, tokens: Integers): Tokenized {
  const { url, title, markdown, headings } = document;
  const readAll = (text: string, field: number): number => {
    let count = 0;
    for (const words = new Words(text); words.next(); count++) vocabulary.read(words, field, tokens);
    return count;
  };
  const passages = [0, 0, readAll(title, Field.title), 0, 0];
  readAll(pathOf(url), Field.path);

  const words = new Words(markdown);
  let total = 0;
  let hasWord = words.next();
  /** Reads the words before `end`, as far as they belong to one passage. */
  const readUpTo = (end: number, field: number): number => {
    let count = 0;
    for (let line = words.lineStart; hasWord && words.start < end; hasWord = words.next()) {
      if (count >= PASSAGE_WORDS && (words.lineStart !== line || count >= 2 * PASSAGE_WORDS)) break;
      line = words.lineStart;
      vocabulary.read(words, field, tokens);
      count++;
    }
    return count;
  };
  const listed = listedNamesIn(markdown).reverse();
  let linked = 0;
  for (let section = 0; section <= headings.length; section++) {
    const heading: Heading | undefined = headings[section - 1];
    const end = headings[section]?.offset ?? markdown.length;
    // A page without text is still found by its title.
    if (!heading && headings.length > 0 && (!hasWord || words.start >= end)) continue;
    let first = tokens.length;
    let offset = heading ? Math.min(end, endOfHeading(markdown, heading)) : 0;
    while (hasWord && words.start < offset) readUpTo(offset, Field.heading);
    const definition = heading && !heading.continues && definitionOf(heading);
    if (definition) tokens.push(vocabulary.tokenOf(termOfName(definition.name)) | Field.heading | EXTRA);
    do {
      const before = words.linked;
      const count = readUpTo(end, Field.body);
      while (listed.length > 0 && (!hasWord || listed[listed.length - 1].offset < words.start - 1)) {
        tokens.push(vocabulary.tokenOf(termOfName(listed[listed.length - 1].name)) | Field.body | EXTRA);
        listed.pop();
      }
      passages.push(first, offset, count, words.linked - before, section);
      total += count;
      linked += words.linked - before;
      first = tokens.length;
      offset = words.start - words.lineStart < 20 ? Math.max(offset, words.lineStart) : words.start;
    } while (hasWord && words.start < end);
  }
  return { passages, words: total, linked, targets: words.targets };
}

import type { Document, Heading } from '../format.js';
import { clipped, identifierIn } from '../words.js';
import { plainText } from './plainText.js';

const MOST_PASSAGE_LENGTH = 2000;
const MOST_HEADING_LENGTH = 300;
const TERM_LEVEL = 7;

export interface Passage {
  /** Of the whole section in the page's Markdown, with the sections under it. */
  start: number;
  end: number;
  heading: string;
  fragment: string | null;
  /** The identifier that the section defines. Only its first passage has it. */
  name: string | null;
  body: string;
  linkShare: number;
}

/** The id of a defined term often has its full name, as `pathlib.Path.glob` has for `glob(pattern)`. */
function nameOf({ level, text, fragment }: Heading): string | null {
  const heading = clipped(text, MOST_HEADING_LENGTH);
  const id = level === TERM_LEVEL ? identifierIn(clipped(fragment ?? '', MOST_HEADING_LENGTH)) : undefined;
  if (id && heading.includes(id.slice(id.lastIndexOf('.') + 1))) return id;
  return identifierIn(heading.split(/ [—–-] /, 1)[0]) ?? null;
}

/** Parts of about equal length. Ranking and snippets both work badly on a very long text. */
function* partsOf(text: string): Iterable<string> {
  const length = Math.ceil(text.length / Math.ceil(text.length / MOST_PASSAGE_LENGTH));
  let start = 0;
  while (text.length - start > MOST_PASSAGE_LENGTH) {
    const part = text.slice(start, start + length);
    const cut = Math.max(part.lastIndexOf(' '), part.lastIndexOf('。')) + 1;
    const kept = cut > length / 2 ? part.slice(0, cut) : part.replace(/[\ud800-\udbff]$/, '');
    yield kept;
    start += kept.length;
  }
  yield text.slice(start);
}

function endsOf(headings: Heading[], length: number): number[] {
  const ends = headings.map(() => length);
  const open: number[] = [];
  for (const [index, { level, offset }] of headings.entries()) {
    while (open.length > 0 && headings[open[open.length - 1]].level >= level) ends[open.pop() as number] = offset;
    open.push(index);
  }
  return ends;
}

export function* passagesOf({ markdown, headings }: Document): Iterable<Passage> {
  const top: Heading = { level: TERM_LEVEL, text: '', fragment: null, offset: 0 };
  const sections = headings[0]?.offset === 0 ? headings : [top, ...headings];
  const ends = endsOf(sections, markdown.length);
  for (const [index, section] of sections.entries()) {
    const own = markdown.slice(section.offset, sections[index + 1]?.offset);
    const isInHeading = section !== top && section.text.length <= MOST_HEADING_LENGTH;
    const { text, linked } = plainText(isInHeading ? own.replace(/^[^\n]*/, '') : own);
    const heading = clipped(section.text, MOST_HEADING_LENGTH);
    const linkShare = Math.min(1, linked / Math.max(1, text.length));
    let name = nameOf(section);
    for (const body of partsOf(text)) {
      yield { start: section.offset, end: ends[index], heading, fragment: section.fragment, name, body, linkShare };
      name = null;
    }
  }
}

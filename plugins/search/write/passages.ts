import type { Document, Heading } from '../format.js';
import { clipped, identifierIn } from '../words.js';
import { type PlainText, plainText } from './plainText.js';

const MOST_PASSAGE_LENGTH = 2000;
const MOST_HEADING_LENGTH = 300;
const TERM_LEVEL = 7;
const FULL_LENGTH = 400;
const NOINDEX_WEIGHT = 0.5;

export interface Passage {
  /** The range of the whole section in the page's Markdown, with the sections under it. */
  start: number;
  end: number;
  heading: string;
  fragment: string | null;
  /** What the section defines. Only its first passage has it. */
  definition?: Definition;
  body: string;
  /** How much a match here counts, up to 1. */
  weight: number;
}

interface Definition {
  name: string;
  /** How surely this is the place that documents the name, up to 1. */
  authority: number;
}

/** The id of a defined term often has its full name, as `pathlib.Path.glob` has for `glob(pattern)`. */
function definitionOf({ level, text, fragment }: Heading): Definition | undefined {
  const heading = clipped(text, MOST_HEADING_LENGTH);
  const id = level === TERM_LEVEL ? identifierIn(clipped(fragment ?? '', MOST_HEADING_LENGTH)) : undefined;
  if (id && heading.includes(id.slice(id.lastIndexOf('.') + 1))) return { name: id, authority: 1 };
  const name = identifierIn(heading.split(/ [—–-] /, 1)[0]);
  return name ? { name, authority: level === 1 ? 1 : 0.7 } : undefined;
}

/** BM25 favours short texts, but a few words seldom answer anything. Nor does a list of links, as in an index. */
function weightOf({ text, linked }: PlainText): number {
  const linkShare = Math.min(1, linked / Math.max(1, text.length));
  return (1 - 0.8 * linkShare ** 2) * (0.6 + 0.4 * Math.min(1, text.length / FULL_LENGTH));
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

export function* passagesOf({ markdown, headings, noindex }: Document): Iterable<Passage> {
  const top: Heading = { level: TERM_LEVEL, text: '', fragment: null, offset: 0 };
  const sections = headings[0]?.offset === 0 ? headings : [top, ...headings];
  const ends = endsOf(sections, markdown.length);
  for (const [index, section] of sections.entries()) {
    const own = markdown.slice(section.offset, sections[index + 1]?.offset);
    const isInHeading = section !== top && section.text.length <= MOST_HEADING_LENGTH;
    const plain = plainText(isInHeading ? own.replace(/^[^\n]*/, '') : own);
    const heading = clipped(section.text, MOST_HEADING_LENGTH);
    const weight = weightOf(plain) * (noindex ? NOINDEX_WEIGHT : 1);
    let definition = definitionOf(section);
    for (const body of partsOf(plain.text)) {
      yield { start: section.offset, end: ends[index], heading, fragment: section.fragment, definition, body, weight };
      definition = undefined;
    }
  }
}

import { codeSpan, escapeText, escapeUrl } from './escape.js';
import type { Mark, Token } from './Inline.js';

export type InlinePlace = 'paragraph' | 'heading' | 'cell';

const DELIMITERS: Partial<Record<Mark['kind'], string>> = { strong: '**', em: '*', del: '~~' };
// Versions of CommonMark disagree on symbols, so they pass for neither.
const WORD = /[\p{L}\p{N}\p{M}]/u;
const BOUNDARY = /[\s\p{P}!-/:-@[-`{-~]/u;

const isDelimiter = (token: Token | undefined): token is Token & { mark: Mark } =>
  token !== undefined &&
  (token.type === 'open' || token.type === 'close') &&
  token.mark.kind !== 'link' &&
  token.mark.kind in DELIMITERS;

/** The first or last character of a token as it is written. Any markup has punctuation there. */
function edgeOf(token: Token | undefined, at: 0 | -1): string {
  if (token === undefined) return ' ';
  return token.type === 'text' ? (token.text.at(at) as string) : '.';
}

/** Whether white space or punctuation lies beyond the delimiter at `at`, whichever of its neighbours are left out. */
function standsFree(tokens: Token[], at: number, outwards: 1 | -1): boolean {
  let beyond = at + outwards;
  while (isDelimiter(tokens[beyond])) beyond += outwards;
  return BOUNDARY.test(edgeOf(tokens[beyond], outwards === 1 ? 0 : -1));
}

/** The delimiter of each emphasis that a parser is sure to read as one, by the places of its two ends. */
function chooseDelimiters(tokens: Token[]): Map<number, string> {
  const chosen = new Map<number, string>();
  const starts: number[] = [];
  tokens.forEach((token, end) => {
    if (!isDelimiter(token)) return;
    if (token.type === 'open') {
      starts.push(end);
      return;
    }
    const start = starts.pop() as number;
    const [freeStart, freeEnd] = [standsFree(tokens, start, -1), standsFree(tokens, end, 1)];
    // A run of three stars can be read in several ways.
    const touches =
      token.mark.kind === 'em' && [start - 1, start + 1, end - 1, end + 1].some((at) => isDelimiter(tokens[at]));
    const opens = freeStart || (!touches && WORD.test(edgeOf(tokens[start + 1], 0)));
    const closes = freeEnd || (!touches && WORD.test(edgeOf(tokens[end - 1], -1)));
    const delimiter = touches ? '_' : (DELIMITERS[token.mark.kind] as string);
    if (opens && closes) chosen.set(start, delimiter).set(end, delimiter);
  });
  return chosen;
}

type Piece = Token | { type: 'delimiter'; text: string };

/** Leaves out the emphasis that cannot be written, and joins what then touches its like. A strike stays, as a tag. */
function piecesOf(tokens: Token[]): Piece[] {
  const delimiters = chooseDelimiters(tokens);
  const pieces: Piece[] = [];
  tokens.forEach((token, at) => {
    const last = pieces.at(-1);
    const text = delimiters.get(at);
    if (text !== undefined) {
      if (last?.type === 'delimiter' && last.text === text) pieces.pop();
      else pieces.push({ type: 'delimiter', text });
    } else if ((token.type === 'text' || token.type === 'code') && last?.type === token.type) {
      pieces[pieces.length - 1] = { type: token.type, text: last.text + token.text };
    } else if (!isDelimiter(token) || token.mark.kind === 'del') pieces.push(token);
  });
  return pieces;
}

/**
 * Code has no escapes, so it becomes text where it would be misread: `\|` ends a cell, and `]:` makes a link at a
 * paragraph's start a definition.
 */
function safePiecesOf(tokens: Token[], place: InlinePlace): Piece[] {
  const pieces = tokens.some(isDelimiter) ? piecesOf(tokens) : tokens;
  const hazard = place === 'cell' ? '\\|' : opensLink(pieces[0]) ? ']:' : undefined;
  const isCode = (piece: Piece): piece is Token & { text: string } => piece.type === 'code' || piece.type === 'math';
  if (hazard === undefined || !pieces.some((piece) => isCode(piece) && piece.text.includes(hazard))) return pieces;
  const asText = (token: Token): Token =>
    isCode(token) && token.text.includes(hazard[0]) ? { type: 'text', text: token.text } : token;
  return piecesOf(tokens.map(asText));
}

function markupOf(type: 'open' | 'close', mark: Mark): string {
  if (mark.kind === 'link') return type === 'open' ? '[' : `](${escapeUrl(mark.url)})`;
  return type === 'open' ? `<${mark.kind}>` : `</${mark.kind}>`;
}

const opensLink = (piece: Piece | undefined): boolean => piece?.type === 'open' && piece.mark.kind === 'link';

/** Only a paragraph gets more than one line. */
export function writeInline(tokens: Token[], place: InlinePlace): string {
  const pieces = safePiecesOf(tokens, place);
  let inLink = false;
  const write = (piece: Piece, at: number): string => {
    switch (piece.type) {
      case 'delimiter':
        return piece.text;
      case 'break':
        return place === 'paragraph' ? '  \n' : '<br>';
      case 'open':
      case 'close':
        if (piece.mark.kind === 'link') inLink = piece.type === 'open';
        return markupOf(piece.type, piece.mark);
      case 'image':
        return `![${escapeText(piece.text, { inLink: true })}](${escapeUrl(piece.url)})`;
      case 'math':
        return `$${codeSpan(piece.text)}$`;
      case 'code':
        return codeSpan(piece.text);
      case 'text': {
        const startsLine = place === 'paragraph' && (at === 0 || pieces[at - 1].type === 'break');
        const text = escapeText(piece.text, { startsLine, inLink });
        return at + 1 < pieces.length && opensLink(pieces[at + 1]) && text.endsWith('!')
          ? `${text.slice(0, -1)}\\!`
          : text;
      }
    }
  };
  let line = '';
  for (let at = 0; at < pieces.length; at++) line += write(pieces[at], at);
  if (place === 'cell') return line.replaceAll('|', '\\|');
  return place === 'heading' && line.endsWith('#') ? `${line.slice(0, -1)}\\#` : line;
}

/** What a reader sees of a paragraph. */
export function plainTextOf(tokens: Token[]): string {
  const textOf = (token: Token, at: number): string => {
    if ('text' in token) return token.text;
    const isPower =
      token.type === 'open' &&
      token.mark.kind === 'sup' &&
      /\d\d/.test(edgeOf(tokens[at - 1], -1) + edgeOf(tokens[at + 1], 0));
    return token.type === 'break' ? ' ' : isPower ? '^' : '';
  };
  return tokens.map(textOf).join('').trim();
}

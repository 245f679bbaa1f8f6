import type { Reason } from '../../model/Reason.js';
import { because, wordsOf } from '../../model/reasons.js';
import { SENTENCES } from './sentences.js';

/** Each pattern's literal texts, with the kind of a gap between each two. */
const PATTERNS = SENTENCES.map(([code, pattern]) => ({ code, parts: pattern.split(/\{([#*~]?)\}/) }));
/** Deeper than our own sentences nest. */
const MOST_DEPTH = 4;

function argumentsIn(sentence: string, parts: string[], depth: number): Reason[number][] | undefined {
  if (!sentence.startsWith(parts[0])) return undefined;
  const args: Reason[number][] = [];
  let start = parts[0].length;
  for (let index = 1; index < parts.length; index += 2) {
    const [kind, literal] = [parts[index], parts[index + 1]];
    const end = index + 2 === parts.length ? sentence.length - literal.length : sentence.indexOf(literal, start);
    if (end < start || !sentence.startsWith(literal, end)) return undefined;
    const text = sentence.slice(start, end);
    if (kind === '#' && String(Number(text)) !== text) return undefined;
    if (kind !== '~') args.push(kind === '#' ? Number(text) : kind === '*' ? upgradeReason(text, depth + 1) : text);
    start = end + literal.length;
  }
  return start === sentence.length ? args : undefined;
}

/** The code for a sentence of format 1. One that is not known stays as text. */
export function upgradeReason(sentence: string, depth: number = 0): Reason {
  const status = because('status', Number(/^HTTP (\d+)/.exec(sentence)?.[1] ?? 0));
  if (sentence.startsWith('HTTP ') && wordsOf(status) === sentence) return status;
  for (const { code, parts } of depth < MOST_DEPTH ? PATTERNS : []) {
    const args = argumentsIn(sentence, parts, depth);
    if (args) return [code, ...args];
  }
  return because('text', sentence);
}

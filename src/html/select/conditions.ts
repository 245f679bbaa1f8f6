import { messageOf } from '../../api/errors.js';
import { compilePattern } from '../../model/pattern.js';
import { and } from './combining.js';
import type { Evaluator } from './Evaluator.js';
import { collapseSpace, data, ownText, type TextReader, text, wholeOwnText, wholeText } from './jsoupText.js';
import { CHILD, Index, LAST_CHILD, LAST_OF_TYPE, Nth, type Numbering, OF_TYPE } from './position.js';
import type { QueryReader } from './QueryReader.js';
import { Attribute, AttributeStarting, escapePattern, IsEmpty, IsRoot, Text, type TextTest } from './simple.js';

/** Text in brackets, and a way to refuse it that points at its start. */
interface Argument {
  value: string;
  refuse(problem: string): never;
}

function argumentOf(reader: QueryReader, open: string = '(', close: string = ')'): Argument {
  const start = reader.position + 1;
  const value = reader.bracketed(open, close);
  const refuse = (problem: string): never => reader.fail(problem, start);
  return value === '' ? refuse('the brackets are empty') : { value, refuse };
}

function matching({ value, refuse }: Argument): TextTest {
  try {
    const pattern = compilePattern(value);
    return (subject) => pattern.test(subject);
  } catch (error) {
    return refuse(messageOf(error));
  }
}

function plain({ value }: Argument): string {
  return value.replace(/\\(.)/gs, '$1');
}

function caseless(source: string): TextTest {
  const pattern = new RegExp(source, 'iu');
  return (subject) => pattern.test(subject);
}

function valueTest(operator: string, { value, refuse }: Argument): TextTest {
  if (value.trim() === '') refuse(`a value must follow ${operator} (an empty one is written "")`);
  if (operator === '~=') return matching({ value, refuse });
  const literal = /^(["'])(.*)\1$/s.exec(value.trim())?.[2] ?? value.trim();
  if (operator === '^=') return caseless(`^${escapePattern(literal)}`);
  if (operator === '$=') return caseless(`${escapePattern(literal)}$`);
  const core = escapePattern(literal.trim());
  if (operator === '*=') return caseless(core);
  const equals = caseless(`^${core}$`);
  return operator === '=' ? (subject): boolean => equals(subject.trim()) : (subject): boolean => !equals(subject);
}

/** Reads `[name]`, `[^prefix]` or `[name=value]` with any operator. */
export function readAttribute(reader: QueryReader): Evaluator {
  const { value: content, refuse } = argumentOf(reader, '[', ']');
  const found = /[!^$*~|]?=/.exec(content);
  const name = content.slice(0, found?.index).trim().toLowerCase();
  if (!/^\^?[^\s"'^]+$/.test(name) || (found && name.startsWith('^'))) refuse("expected an attribute's name");
  if (!found) {
    if (name.startsWith('^')) return new AttributeStarting(name.slice(1));
    return new Attribute(name, (value) => value !== undefined);
  }
  const [operator] = found;
  if (operator === '|=') refuse(`jsoup has no |= (write [${name}~=^value(-|$)])`);
  const test = valueTest(operator, { value: content.slice(found.index + operator.length), refuse });
  return new Attribute(name, (value) => (value !== undefined || operator === '!=') && test(value ?? ''));
}

type PseudoReader = (reader: QueryReader) => Evaluator;

function index(sign: -1 | 0 | 1): PseudoReader {
  return (reader) => {
    const { value, refuse } = argumentOf(reader);
    return /^\d+$/.test(value.trim()) ? new Index(sign, Number(value)) : refuse('expected a whole number from 0');
  };
}

function nth(numbering: Numbering): PseudoReader {
  return (reader) => {
    const { value, refuse } = argumentOf(reader);
    const formula = value
      .trim()
      .toLowerCase()
      .replace(/^odd$/, '2n+1')
      .replace(/^even$/, '2n');
    if (/^[+-]?\d+$/.test(formula)) return new Nth(numbering, 0, Number(formula));
    const [, sign, step, offsetSign = '', offset = '0'] =
      /^([+-]?)(\d*)n(?:\s*([+-])\s*(\d+))?$/.exec(formula) ??
      refuse('expected a number, odd, even or a form like 2n+1');
    return new Nth(numbering, Number(sign + (step || '1')), Number(offsetSign + offset));
  };
}

function first(...numberings: Numbering[]): PseudoReader {
  return () => and(numberings.map((numbering) => new Nth(numbering, 0, 1)));
}

function testing(read: TextReader, testOf: (argument: Argument) => TextTest): PseudoReader {
  return (reader) => new Text(read, testOf(argumentOf(reader)));
}

const holdingWords = (argument: Argument): TextTest => caseless(escapePattern(collapseSpace(plain(argument))));

function holdingExactly(argument: Argument): TextTest {
  const wanted = plain(argument);
  return (subject) => subject.includes(wanted);
}

/** The pseudo-selectors that hold no selector themselves. */
export const PSEUDOS: Record<string, PseudoReader> = {
  lt: index(-1),
  eq: index(0),
  gt: index(1),
  'nth-child': nth(CHILD),
  'nth-last-child': nth(LAST_CHILD),
  'nth-of-type': nth(OF_TYPE),
  'nth-last-of-type': nth(LAST_OF_TYPE),
  'first-child': first(CHILD),
  'last-child': first(LAST_CHILD),
  'only-child': first(CHILD, LAST_CHILD),
  'first-of-type': first(OF_TYPE),
  'last-of-type': first(LAST_OF_TYPE),
  'only-of-type': first(OF_TYPE, LAST_OF_TYPE),
  empty: () => new IsEmpty(),
  root: () => new IsRoot(),
  contains: testing(text, holdingWords),
  containsOwn: testing(ownText, holdingWords),
  containsData: testing(data, (argument) => caseless(escapePattern(plain(argument)))),
  containsWholeText: testing(wholeText, holdingExactly),
  containsWholeOwnText: testing(wholeOwnText, holdingExactly),
  matches: testing(text, matching),
  matchesOwn: testing(ownText, matching),
  matchesWholeText: testing(wholeText, matching),
  matchesWholeOwnText: testing(wholeOwnText, matching),
};

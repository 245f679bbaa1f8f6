import type { Cheerio, CheerioAPI } from 'cheerio';
import type { AnyNode, Element } from 'domhandler';
import { collect } from './collect.js';
import { type Query, QueryParser } from './QueryParser.js';

export { SelectorError } from './QueryReader.js';
export { textOf } from './visibleText.js';

const CACHED_QUERIES = 500;
const compiled = new Map<string, Query>();

/** Throws a SelectorError that points at the position of the fault. */
export function compileQuery(query: string): Query {
  if (typeof query !== 'string') throw new TypeError(`A selector is text, and this is ${String(query)}`);
  let result = compiled.get(query);
  if (!result) {
    result = new QueryParser(query).parse();
    if (compiled.size >= CACHED_QUERIES) compiled.clear();
    compiled.set(query, result);
  }
  return result;
}

/** Finds elements with a query in jsoup's dialect: in a whole page (`$`), one node, or each of several in turn. */
export function select(root: CheerioAPI | Cheerio<AnyNode> | AnyNode | AnyNode[], query: string): Element[] {
  const parsed = compileQuery(query);
  if (typeof root === 'function') return collect(root.root()[0], parsed);
  if (typeof root !== 'object' || root === null) throw new TypeError("select needs cheerio's $, a selection or a node");
  if ('type' in root) return collect(root, parsed);
  return [...new Set([...root].flatMap((node) => collect(node, parsed)))];
}

import type { Clue } from '../tree/Pruner.js';
import { type ChainLink, cluesOf, endOf, reachOf, startOf } from './chain.js';
import { and, or } from './combining.js';
import { PSEUDOS, readAttribute } from './conditions.js';
import type { Evaluator } from './Evaluator.js';
import { IS_TEXT_ELEMENT } from './matchText.js';
import { QueryReader } from './QueryReader.js';
import { Class, Id, Tag, TagInAnyNamespace } from './simple.js';
import { type Combinator, Not } from './structural.js';

const MOST_LENGTH = 10_000;
const MOST_DEPTH = 100;

const PSEUDO_READERS = new Map(Object.entries(PSEUDOS).map(([name, read]) => [name.toLowerCase(), read]));

export interface Query {
  evaluator: Evaluator;
  /** Every match fits one of these clues. */
  clues: Clue[] | undefined;
  /** For the chains that start with `+` or `~`: an evaluator for the root's later siblings and their content. */
  following: { evaluator: Evaluator; siblings: number } | undefined;
  /** Matches the elements whose texts `:matchText` turns into elements. */
  textHosts: Evaluator | undefined;
}

/**
 *     list      = chain ("," chain)*
 *     chain     = [">" | "+" | "~"] compound ((" " | ">" | "+" | "~") compound)*
 *     compound  = [tag] ("#" name | "." name | "[" attribute "]" | ":" pseudo)*
 *     tag       = "*" | [("*" | name) "|"] name
 */
export class QueryParser {
  readonly #reader: QueryReader;
  readonly #textHosts: Evaluator[] = [];
  #depth = 0;

  constructor(query: string) {
    this.#reader = new QueryReader(query);
    if (query.length > MOST_LENGTH) this.#reader.fail(`the limit of ${MOST_LENGTH} characters is passed`, MOST_LENGTH);
  }

  parse(): Query {
    const chains = this.#list();
    if (this.#reader.next !== '') this.#reader.fail(`unexpected ${JSON.stringify(this.#reader.next)}`);
    const sideways = chains.filter((chain) => reachOf(chain) > 0);
    const following = { evaluator: or(sideways.map(endOf)), siblings: Math.max(...sideways.map(reachOf)) };
    return {
      evaluator: or(chains.map(endOf)),
      clues: cluesOf(chains),
      following: sideways.length > 0 ? following : undefined,
      textHosts: this.#textHosts.length > 0 ? or(this.#textHosts) : undefined,
    };
  }

  #list(): ChainLink[][] {
    const chains = [this.#chain()];
    while (this.#reader.take(',')) chains.push(this.#chain());
    return chains;
  }

  #chain(): ChainLink[] {
    const reader = this.#reader;
    const chain: ChainLink[] = [];
    reader.skipSpace();
    let spaced: boolean;
    do {
      if (++this.#depth > MOST_DEPTH) reader.fail(`the limit of ${MOST_DEPTH} steps and nested selectors is passed`);
      const combinator = (reader.match(/[>+~]/y) ?? ' ') as Combinator;
      reader.skipSpace();
      chain.push({ combinator, parts: this.#compound() });
      spaced = reader.skipSpace();
    } while (/[>+~]/.test(reader.next) || (spaced && /[^,)]/.test(reader.next)));
    this.#depth -= chain.length;
    return chain;
  }

  #compound(): Evaluator[] {
    const reader = this.#reader;
    const start = reader.position;
    const parts = this.#tag();
    for (;;) {
      if (reader.take('#')) parts.push(new Id(this.#name('an id')));
      else if (reader.take('.')) parts.push(new Class(this.#name('a class name')));
      else if (reader.next === '[') parts.push(readAttribute(reader));
      else if (reader.next === ':') parts.push(this.#pseudo(parts));
      else return reader.position > start ? parts : reader.expected('a tag, #id, .class, [attribute] or :pseudo');
    }
  }

  #name(what: string): string {
    return this.#reader.name() ?? this.#reader.expected(what);
  }

  #tag(): Evaluator[] {
    const reader = this.#reader;
    if (reader.take('*|')) return [new TagInAnyNamespace(this.#name('a tag').toLowerCase())];
    const name = reader.take('*') ? undefined : reader.name();
    if (name === undefined) return [];
    return [new Tag((reader.take('|') ? `${name}:${this.#name('a tag')}` : name).toLowerCase())];
  }

  #pseudo(before: Evaluator[]): Evaluator {
    const reader = this.#reader;
    const start = reader.position++;
    if (reader.next === ':') reader.fail('a selector finds elements, so it takes no "::"', start);
    const name = this.#name('the name of a pseudo-selector');
    switch (name.toLowerCase()) {
      case 'has':
        return or(this.#nested().map(startOf));
      case 'is':
        return or(this.#nested().map(endOf));
      case 'not':
        return new Not(or(this.#nested().map(endOf)));
      case 'matchtext':
        this.#textHosts.push(and([...before]));
        return IS_TEXT_ELEMENT;
      default:
        return PSEUDO_READERS.get(name.toLowerCase())?.(reader) ?? reader.fail(`there is no :${name}`, start);
    }
  }

  #nested(): ChainLink[][] {
    if (!this.#reader.take('(')) this.#reader.expected('"("');
    const chains = this.#list();
    return this.#reader.take(')') ? chains : this.#reader.expected('")"');
  }
}

import type { AnyNode, Element } from 'domhandler';
import { decodeHTMLStrict } from 'entities';
import { select } from '../../src/index.js';
import { rawTextOf } from './embeddedJson.js';
import { parseLooseJson } from './looseJson.js';

type Thing = Record<string, unknown>;

const SCRIPTS = 'script[type^=application/ld+json]';

function isThing(value: unknown): value is Thing {
  return typeof value === 'object' && value !== null;
}

function isReference(thing: Thing): boolean {
  return Object.keys(thing).every((key) => key === '@id' || key === '@type');
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value];
}

/** `Product` also stands for `schema:Product` and `https://schema.org/Product`. */
function hasType(thing: Thing, type: string): boolean {
  const wanted = type.toLowerCase();
  return listOf(thing['@type']).some(
    (name) => typeof name === 'string' && name.toLowerCase().split(/[/:#]/).pop() === wanted,
  );
}

/** The things that the JSON-LD scripts in a page or an item describe. */
export class JsonLd {
  /** Whether a script held something other than JSON. */
  broken = false;
  readonly #things: Thing[] = [];
  readonly #byId = new Map<unknown, Thing>();
  readonly #found = new Map<string, (string | number)[]>();

  constructor(scope: AnyNode) {
    // Breadth first, so that a page's own product comes before those that it mentions.
    const queue = select(scope, SCRIPTS).flatMap((script) => this.#parse(script));
    for (const value of queue) {
      if (!isThing(value)) continue;
      for (const inner of Object.values(value)) for (const part of listOf(inner)) queue.push(part);
      this.#things.push(value);
      if ('@id' in value && !isReference(value)) this.#byId.set(value['@id'], value);
    }
  }

  /** The plain values at a path such as `Product.offers.price`. */
  at(path: string): (string | number)[] {
    if (!this.#found.has(path)) this.#found.set(path, this.#walk(path));
    return this.#found.get(path) as (string | number)[];
  }

  /** The things of a type, the outermost first. */
  ofType(type: string): Thing[] {
    return this.#things.filter((thing) => hasType(thing, type));
  }

  #walk(path: string): (string | number)[] {
    const [type, ...names] = path.split('.');
    let values: unknown[] = this.ofType(type);
    for (const name of names) {
      const things = new Set(values.filter(isThing).map((thing) => this.#described(thing)));
      values = [...things].flatMap((thing) => listOf(thing[name]));
    }
    return values.flatMap((value): (string | number)[] => {
      const plain = isThing(value) ? (value['@value'] ?? value['@id']) : value;
      if (typeof plain === 'number') return [plain];
      return typeof plain === 'string' || typeof plain === 'boolean' ? [decodeHTMLStrict(String(plain)).trim()] : [];
    });
  }

  #described(thing: Thing): Thing {
    return (isReference(thing) && this.#byId.get(thing['@id'])) || thing;
  }

  #parse(script: Element): unknown[] {
    const text = rawTextOf(script);
    // Some templates escape a script's text as they would any other.
    const { values, broken } = parseLooseJson(text.includes('"') ? text : decodeHTMLStrict(text));
    this.broken ||= broken;
    return values;
  }
}

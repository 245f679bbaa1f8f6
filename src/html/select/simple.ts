import type { Element } from 'domhandler';
import type { Clue } from '../tree/Pruner.js';
import { attributeReader } from './absoluteUrl.js';
import type { Evaluator, Root } from './Evaluator.js';
import type { TextReader } from './jsoupText.js';
import { nameOf } from './tree.js';

export type TextTest = (text: string) => boolean;

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

export class Tag implements Evaluator {
  readonly clue: Clue;

  constructor(private readonly name: string) {
    this.clue = { tag: name };
  }

  matches(_root: Root, element: Element): boolean {
    return element.name === this.name || (element.name.length === this.name.length && nameOf(element) === this.name);
  }
}

/** `*|name` */
export class TagInAnyNamespace implements Evaluator {
  constructor(private readonly name: string) {}

  matches(_root: Root, element: Element): boolean {
    const name = nameOf(element);
    return name.slice(name.lastIndexOf(':') + 1) === this.name;
  }
}

export class Id implements Evaluator {
  readonly clue: Clue;

  constructor(private readonly id: string) {
    this.clue = { attribute: 'id', word: id };
  }

  matches(_root: Root, element: Element): boolean {
    return element.attribs.id === this.id;
  }
}

export class Class implements Evaluator {
  readonly clue: Clue;
  readonly #length: number;
  readonly #pattern: RegExp;

  constructor(name: string) {
    this.clue = { attribute: 'class', word: name };
    this.#length = name.length;
    this.#pattern = new RegExp(`(?:^|\\s)${escapePattern(name)}(?:\\s|$)`, 'i');
  }

  matches(_root: Root, element: Element): boolean {
    const names = element.attribs.class;
    return names !== undefined && names.length >= this.#length && this.#pattern.test(names);
  }
}

export class Attribute implements Evaluator {
  readonly clue: Clue | undefined;
  readonly #read: ReturnType<typeof attributeReader>;

  constructor(
    name: string,
    private readonly test: (value: string | undefined) => boolean,
  ) {
    this.clue = test(undefined) ? undefined : { attribute: name.replace(/^abs:/, ''), word: '' };
    this.#read = attributeReader(name);
  }

  matches(root: Root, element: Element): boolean {
    return this.test(this.#read(element, root.resolve));
  }
}

/** `[^prefix]` */
export class AttributeStarting implements Evaluator {
  constructor(private readonly prefix: string) {}

  matches(_root: Root, element: Element): boolean {
    return Object.keys(element.attribs).some((name) => name.toLowerCase().startsWith(this.prefix));
  }
}

export class Text implements Evaluator {
  constructor(
    private readonly read: TextReader,
    private readonly test: TextTest,
  ) {}

  matches(root: Root, element: Element): boolean {
    return this.test(this.read(root, element));
  }
}

export class IsEmpty implements Evaluator {
  matches(_root: Root, element: Element): boolean {
    return element.children.every(({ type }) => type === 'comment' || type === 'directive');
  }
}

/** The element that the search starts from, or a document's top element. */
export class IsRoot implements Evaluator {
  matches({ node }: Root, element: Element): boolean {
    return node.type === 'root' ? element.parent === node : element === node;
  }
}

import { decodeReferences } from '../links/excerpt.js';
import { Escaping } from '../links/html/codes.js';
import { Name } from '../links/html/Name.js';
import { SPELLINGS } from '../links/html/spellings.js';
import { AttributeField, Kind, Label, NodeField } from './codes.js';

const NUMBERS = new Map(SPELLINGS.map((spelling, name) => [spelling, name]));
const COMMENT = /^<!--(?:-?>$|(.*?)(?:--!?>|--!|--?)?$)|^<(?:[!/]|(?=\?))([^>]*)/s;
const AMPERSAND = 0x26;
const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const DELETE = 0x7f;
/** Attributes inherit no name. Without any prototype, V8 would keep them in a hash table, which is slower and larger. */
const NOTHING: object = Object.create(null);

export const ANY = 0;

/** A test for an element: it has this tag, and this attribute with this word in its value. A name may be `ANY`. */
export interface NumericClue {
  tag: number;
  attribute: number;
  word: string;
}

/** The clues that an element may fit, by its name. `anyTag` are for the names that no clue has. */
export interface ClueIndex {
  byTag: (NumericClue[] | undefined)[];
  anyTag: NumericClue[];
}

/** A page's tree as numbers, laid out as in codes.ts. Each string but a slice is a copy, and keeps no page alive. */
export class FlatTree {
  #otherNumbers: Map<string, number> | undefined;
  #latin1: string | undefined;

  constructor(
    private readonly source: Buffer,
    private readonly nodes: Int32Array,
    private readonly attributes: Int32Array,
    private readonly otherNames: string[],
  ) {}

  kindOf(node: number): Kind {
    return this.#field(node, NodeField.LABEL) & Label.KIND;
  }

  isJoined(node: number): boolean {
    return (this.#field(node, NodeField.LABEL) & Label.JOINED) !== 0;
  }

  /** 0 for a node that is no element. */
  nameOf(node: number): number {
    return this.#field(node, NodeField.LABEL) >> Label.NAME_SHIFT;
  }

  /** The next sibling, if there is one. */
  after(node: number): number {
    return this.#field(node, NodeField.AFTER);
  }

  /** The name in lower case. */
  spell(name: number): string {
    return name < Name.COUNT ? SPELLINGS[name] : this.otherNames[name - Name.COUNT];
  }

  /** -1 for a name that the page does not use. */
  numberOf(spelling: string): number {
    this.#otherNumbers ??= new Map(this.otherNames.map((name, index) => [name, Name.COUNT + index]));
    return NUMBERS.get(spelling) ?? this.#otherNumbers.get(spelling) ?? -1;
  }

  /** A comment or a doctype as it is written. */
  sourceOf(node: number): string {
    return this.#decode(this.#field(node, NodeField.START), this.#field(node, NodeField.END), Escaping.NONE);
  }

  commentOf(node: number): string {
    const [, proper, bogus] = COMMENT.exec(this.sourceOf(node)) as RegExpExecArray;
    return proper ?? bogus ?? '';
  }

  /** A text node's text, with the pieces that are joined to it. */
  textOf(first: number): string {
    let text = '';
    let node = first;
    do {
      const escaping = this.kindOf(node) === Kind.TEXT ? Escaping.TEXT : Escaping.NONE;
      text += this.#decode(this.#field(node, NodeField.START), this.#field(node, NodeField.END), escaping);
    } while (++node < this.after(0) && this.isJoined(node));
    return text;
  }

  /** Joins text nodes on one line, with each run of ASCII white space as one space. A negative number is a space. */
  lineOf(pieces: readonly number[]): string {
    const line = Buffer.allocUnsafe(this.source.length + pieces.length + 1);
    line[0] = SPACE;
    const length = pieces.reduce((end, node) => this.#appendTo(line, end, node), 1);
    return decodeReferences(line.toString(undefined, 1, length), Escaping.TEXT).trim();
  }

  /** Returns the line's new end. */
  #appendTo(line: Buffer, from: number, node: number): number {
    const { source } = this;
    let end = from;
    let last = line[end - 1];
    if (node < 0 && last !== SPACE) line[end++] = SPACE;
    if (node < 0) return end;
    for (let at = this.startOf(node), stop = this.endOf(node); at < stop; at++) {
      const byte = source[at];
      if (byte > SPACE) line[end++] = last = byte;
      else if (last !== SPACE) line[end++] = last = SPACE;
    }
    return end;
  }

  attributesOf(element: number): Record<string, string> {
    const { attributes } = this;
    const values: Record<string, string> = Object.create(NOTHING);
    const end = this.#field(element, NodeField.END);
    for (let at = this.#field(element, NodeField.START); at < end; at += AttributeField.COUNT) {
      const name = this.spell(attributes[at + AttributeField.NAME]);
      values[name] ??= this.#decode(
        attributes[at + AttributeField.START],
        attributes[at + AttributeField.END],
        Escaping.ATTRIBUTE,
      );
    }
    return values;
  }

  /** A node's range: of the source for a text, and of the attributes for an element. */
  startOf(node: number): number {
    return this.#field(node, NodeField.START);
  }

  endOf(node: number): number {
    return this.#field(node, NodeField.END);
  }

  attributeName(at: number): number {
    return this.attributes[at + AttributeField.NAME];
  }

  attributeSlice(at: number): string {
    const { attributes } = this;
    return this.#slice(attributes[at + AttributeField.START], attributes[at + AttributeField.END], Escaping.ATTRIBUTE);
  }

  /** A text node's text, without the pieces that are joined to it. */
  textSlice(node: number): string {
    const escaping = this.kindOf(node) === Kind.TEXT ? Escaping.TEXT : Escaping.NONE;
    return this.#slice(this.startOf(node), this.endOf(node), escaping);
  }

  /** Whether a text node is only ASCII white space. */
  isBlank(node: number): boolean {
    for (let at = this.startOf(node), end = this.endOf(node); at < end; at++) if (this.source[at] > SPACE) return false;
    return true;
  }

  /** Whether the element has the attribute with `word`, which is ASCII, in any case in its value. Errs towards yes. */
  mayHave(element: number, attribute: number, word: string): boolean {
    const { attributes } = this;
    const end = this.#field(element, NodeField.END);
    for (let at = this.#field(element, NodeField.START); at < end; at += AttributeField.COUNT) {
      if (attributes[at + AttributeField.NAME] !== attribute) continue;
      return (
        word === '' || this.#maySpell(attributes[at + AttributeField.START], attributes[at + AttributeField.END], word)
      );
    }
    return false;
  }

  /** Whether the page has an element of this name. */
  has(name: Name): boolean {
    for (let node = 1, end = this.after(0); node < end; node++) if (this.nameOf(node) === name) return true;
    return false;
  }

  /** The first element from `start` that may fit one of the clues, or else `end`. */
  findElement(start: number, end: number, { byTag, anyTag }: ClueIndex): number {
    const { nodes } = this;
    for (let node = start; node < end; node++) {
      const label = nodes[node * NodeField.COUNT + NodeField.LABEL];
      const name = label >> Label.NAME_SHIFT;
      if (name === 0) continue;
      const clues = (name < byTag.length && byTag[name]) || anyTag;
      for (let index = 0; index < clues.length; index++) {
        const { attribute, word } = clues[index];
        // In SVG and MathML, an attribute may lose its prefix.
        if (attribute === ANY || (label & Label.KIND) !== Kind.HTML) return node;
        if (attribute > 0 && this.mayHave(node, attribute, word)) return node;
      }
    }
    return end;
  }

  #maySpell(start: number, end: number, word: string): boolean {
    const { source } = this;
    for (let at = start; at < end; at++) {
      let length = 0;
      while (length < word.length && (source[at + length] | 0x20) === (word.charCodeAt(length) | 0x20)) length++;
      if (length === word.length || source[at] === AMPERSAND) return true;
    }
    return false;
  }

  #field(node: number, field: NodeField): number {
    return this.nodes[node * NodeField.COUNT + field];
  }

  /** Far cheaper than decoding, for the plain ASCII that most of a page is. */
  #slice(start: number, end: number, escaping: Escaping): string {
    const { source } = this;
    let hasReference = false;
    for (let at = start; at < end; at++) {
      const byte = source[at];
      if (byte > DELETE || byte === RETURN) return this.#decode(start, end, escaping);
      if (byte === AMPERSAND) hasReference = true;
    }
    this.#latin1 ??= source.toString('latin1');
    const text = this.#latin1.substring(start, end);
    return hasReference ? decodeReferences(text, escaping) : text;
  }

  #decode(start: number, end: number, escaping: Escaping): string {
    if (end === start + 1 && this.source[start] === LINE_FEED) return '\n';
    const text = this.source.toString(undefined, start, end);
    return decodeReferences(text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text, escaping);
  }
}

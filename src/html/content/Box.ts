import type { Element } from 'domhandler';
import { type Naming, namingOf, type Role, UNNAMED } from './roles.js';
import { BLOCKS, HEADINGS, VERBATIM } from './tags.js';

/** An element with measures of what it holds. Lengths are in letters, and leave out what is dropped. */
export class Box {
  /** The index of the first box that is neither this one nor inside it. */
  end = 0;
  dropped = false;
  naming: Naming;
  /** The length and the hash of the box's own text nodes. */
  ownText = 0;
  ownHash = 0;
  ownWords = 0;
  words = 0;

  text = 0;
  /** Equal for boxes with the same text. */
  hash = 0;
  linkText = 0;
  /** The text that is in sentences or code, and not in links. */
  prose = 0;
  /** The parts of `text` and `linkText` that no block inside it holds. */
  runText = 0;
  runLinkText = 0;
  links = 0;
  /** How many links lead to a place on the same page. */
  jumps = 0;
  /** Where the box's first link leads. */
  target: string | undefined = undefined;
  images = 0;
  /** Fields and buttons. */
  controls = 0;
  /** Code blocks and heading cells of tables. */
  exhibits = 0;
  /** The heading that the box's text starts with. */
  heading: Box | undefined = undefined;

  readonly name: string;
  readonly isBlock: boolean;
  readonly isHeading: boolean;
  readonly href: string | undefined;
  readonly inLink: boolean;
  readonly inCode: boolean;
  /** The nearest enclosing block. */
  readonly block: Box | undefined;
  /** The nearest enclosing table. */
  readonly table: Box | undefined;

  constructor(
    readonly element: Element,
    readonly index: number,
    readonly parent: Box | undefined,
  ) {
    const { name } = element;
    this.name = name;
    this.isBlock = BLOCKS.has(name);
    this.isHeading = this.isBlock && HEADINGS.has(name);
    this.href = name === 'a' ? element.attribs.href : undefined;
    this.inLink = this.href !== undefined || parent?.inLink === true;
    this.inCode = parent?.inCode === true || VERBATIM.has(name);
    this.block = parent?.isBlock ? parent : parent?.block;
    this.table = parent?.name === 'table' ? parent : parent?.table;
    // A highlighter's classes, such as `comment` and `meta`, name the code.
    this.naming = this.inCode && name !== 'button' ? UNNAMED : namingOf(element);
  }

  /** How much content the box holds. Labels and links count for little, but a list has nothing else. */
  get weight(): number {
    return this.prose + this.text / 10;
  }

  get isMostlyLinks(): boolean {
    return this.linkText > 0.7 * this.text;
  }

  /** A part of a sentence, a heading, a definition or a table of data is content whatever its class: `<td class="date">`. */
  get isWording(): boolean {
    const { block, table, text, name } = this;
    if (name === 'dt' || name === 'dd') return true;
    if (text !== this.runText) return false;
    if (table && table.exhibits > 0) return true;
    if (this.isBlock || !block) return false;
    return (block.isHeading && text > block.text / 2) || block.runText - block.runLinkText > text + 20;
  }

  is(roles: Role): boolean {
    return (this.naming.role & roles) !== 0;
  }

  /** A box holds itself. */
  holds(other: Box | undefined): boolean {
    return other !== undefined && this.index <= other.index && other.index < this.end;
  }
}

import { Namespace } from '../html/codes';
import { Name } from '../html/Name';
import { breaksOut, holdsHtml } from './foreignTags';
import { BREAKOUT, CONTAINER, groups, VOID } from './groups';
import { selfClosing, tagNumber } from './tokenizer';
import { Vector } from './Vector';

@unmanaged
class OpenElement {
  name: i32;
  /** The namespace of the start tags inside the element. */
  inside: Namespace;
  foreign: bool;
}

const ELEMENT_BYTES = 12;

/**
 * The one part of HTML's tree construction that tokenizing depends on: inside `<svg>` and `<math>`, no element holds
 * raw text. Elements are tracked only there.
 */
@unmanaged
export class ForeignContent {
  private readonly stack: Vector = new Vector();
  /** How many of each name are open, so that a stray end tag costs no search. */
  private readonly counts: Vector = new Vector();

  constructor(private readonly xml: bool) {}

  @inline
  get active(): bool {
    return this.stack.size > 0;
  }

  @inline
  get hasCdata(): bool {
    return this.active && this.top.foreign;
  }

  /** Takes the current start tag, and returns its element's namespace. */
  open(name: Name): Namespace {
    if (!this.active && name !== Name.SVG && name !== Name.MATH) return Namespace.HTML;
    if (!this.xml && breaksOut(name)) this.leave();
    let space = this.active ? this.top.inside : Namespace.HTML;
    if (name === Name.MATH && space === Namespace.HTML) space = Namespace.MATH;
    if (name === Name.SVG && (space === Namespace.HTML || this.top.name === Name.ANNOTATION_XML)) space = Namespace.SVG;
    const foreign = space !== Namespace.HTML;
    const empty = foreign || this.xml ? selfClosing : groups.has(VOID, name);
    if (empty || !(foreign || this.active)) return space;
    const element = changetype<OpenElement>(this.stack.extend(ELEMENT_BYTES));
    element.name = tagNumber(name);
    element.foreign = foreign;
    element.inside = foreign && !holdsHtml(name, space) ? space : Namespace.HTML;
    while (this.counts.length <= element.name) this.counts.push(0);
    this.counts.put(element.name, this.counts.at(element.name) + 1);
    return space;
  }

  close(name: Name): void {
    if (!this.active) return;
    const number = tagNumber(name);
    if (number < this.counts.length && this.counts.at(number) > 0) while (this.pop() !== number);
    else if (groups.has(CONTAINER | BREAKOUT, name) && name !== Name.BODY) this.leave();
  }

  @inline
  private get top(): OpenElement {
    return changetype<OpenElement>(this.stack.end - ELEMENT_BYTES);
  }

  private leave(): void {
    while (this.active && this.top.inside !== Namespace.HTML) this.pop();
  }

  private pop(): i32 {
    const name = this.top.name;
    this.stack.size -= ELEMENT_BYTES;
    this.counts.put(name, this.counts.at(name) - 1);
    return name;
  }
}

import type { PageLink } from '../../api/page.js';
import { fragmentOf } from '../../model/url/target.js';
import { Mark } from './html/codes.js';
import { Name } from './html/Name.js';
import { SPELLINGS, tagNameAt } from './html/spellings.js';
import { tidied } from './html/tidied.js';
import { kindOf, type MarkedLinks, namesUrls } from './MarkedLinks.js';
import type { Marks } from './Marks.js';

export interface Description {
  links: PageLink[];
  anchors: string[];
}

class Describer {
  readonly #links: PageLink[] = [];
  readonly #anchors: string[] = [];
  readonly #urls: string[];
  /** Where the last link starts, and its line. */
  #place = 0;
  #line = 1;
  /** The last `<a>`, its text so far, and failing that, what else describes it. */
  #anchor: PageLink | undefined;
  #text = '';
  #alternative = '';
  /** The last alternative text, and where its tag ends. */
  #alt = '';
  #altEnd = 0;
  #lastTag: { start: number; name: string } | undefined;

  constructor(
    private readonly marks: Marks,
    private readonly marked: MarkedLinks,
  ) {
    this.#urls = marked.plainUrls();
  }

  describe(): Description {
    for (let index = 0; index < this.marks.count; index++) this.#read(index);
    this.#closeAnchor();
    return { links: this.#links, anchors: this.#anchors };
  }

  #read(index: number): void {
    const { marks } = this;
    const type = marks.type(index);
    if (namesUrls(type)) this.#addLinks(index, type);
    else if (type === Mark.LINK_TEXT) this.#text += marks.text(index);
    else if (type === Mark.ANCHOR) this.#anchors.push(marks.text(index));
    else if (type === Mark.LINK_BREAK) this.#text += ' ';
    else if (type === Mark.LINK_ALT) this.#alternative ||= this.#alt;
    else if (type === Mark.ALT) [this.#alt, this.#altEnd] = [tidied(marks.text(index)), marks.extra(index)];
  }

  #addLinks(index: number, type: Mark): void {
    const { marks } = this;
    const before = this.#links.length;
    const target = type <= Mark.ASSET ? marks.extra(index) : -1;
    if (target < 0) this.#addUnresolved(index);
    else this.#add(index, this.#urls[target], fragmentOf(marks.text(index)), marks.start(index), marks.end(index));
    if (type !== Mark.LINK || marks.tag(index) !== Name.A) return;
    this.#closeAnchor();
    this.#anchor = this.#links.at(before);
  }

  #addUnresolved(index: number): void {
    for (const { href, start, end } of this.marked.spansOf(index)) {
      const resolution = this.marked.resolve(href);
      if (resolution === 'malformed') this.#add(index, href, '', start, end, true);
      else if (resolution !== 'nothing') this.#add(index, resolution.url, fragmentOf(href), start, end);
    }
  }

  #add(index: number, document: string, hash: string, start: number, end: number, malformed = false): void {
    const { marks } = this;
    const attribute = marks.attribute(index);
    const isStyle = marks.type(index) === Mark.CSS && attribute !== '';
    const onAnyTag = isStyle || marks.type(index) === Mark.LAZY;
    const tag = onAnyTag ? this.#tagAt(marks.extra(index)) : SPELLINGS[marks.tag(index)];
    const text = start < this.#altEnd && !isStyle ? this.#alt : '';
    const line = this.#lineAt(start);
    const url = document + hash;
    const fragment = hash.slice(1);
    this.#links.push({
      url,
      document,
      fragment,
      kind: kindOf(marks.type(index)),
      malformed,
      line,
      text,
      start,
      end,
      tag,
      attribute,
    });
  }

  /** Must be called with ascending places. */
  #lineAt(place: number): number {
    this.#line += this.marks.core.lineEndsIn(this.#place, place);
    this.#place = place;
    return this.#line;
  }

  /** The tag name is cached, since one attribute can hold many URLs, and a tag's name can be long. */
  #tagAt(start: number): string {
    if (this.#lastTag?.start !== start) this.#lastTag = { start, name: tagNameAt(this.marks.bytes, start) };
    return this.#lastTag.name;
  }

  #closeAnchor(): void {
    if (this.#anchor) this.#anchor.text = tidied(this.#text) || this.#alternative;
    this.#text = this.#alternative = '';
  }
}

/** Every place that names a URL, with its line and text, and the document's anchors. The marks must be detailed. */
export function describe(marks: Marks, links: MarkedLinks): Description {
  return new Describer(marks, links).describe();
}

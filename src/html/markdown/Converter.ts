import type { AnyNode, Element, ParentNode, Text } from 'domhandler';
import { fragmentOf } from '../../model/url/target.js';
import { HEADINGS } from '../content/tags.js';
import { mediaUrlOf } from '../links/html/mediaUrl.js';
import type { Resolver } from '../select/absoluteUrl.js';
import { isElement } from '../select/tree.js';
import { SEPARATE, textOf, words } from '../select/visibleText.js';
import { CellWriter } from './CellWriter.js';
import { codeOf } from './code.js';
import { SAFE_URL } from './escape.js';
import { shownValueOf } from './fields.js';
import { contentFrameUrl } from './frames.js';
import { isFurniture, isHidden, isPermalink } from './furniture.js';
import { collapse, type Mark } from './Inline.js';
import { holderOf, isIcon, labelOf, shapeOf, signOf } from './icons.js';
import { languageOf } from './language.js';
import { isDrawnFormula, isTexScript, texOf } from './math.js';
import { Numbering } from './numbering.js';
import {
  isBlockName,
  isListing,
  isListOfTerms,
  isNote,
  isSignature,
  isTitleOfNote,
  standsApart,
  tagByStyle,
} from './roles.js';
import { useOf, writeTable } from './tables.js';
import { stretchesOf } from './typedTex.js';
import { type End, TERM_LEVEL, type Writer } from './Writer.js';

const EMPHASIS = new Map<string, Mark>([
  ...['b', 'strong'].map((name): [string, Mark] => [name, { kind: 'strong' }]),
  ...['i', 'em', 'cite', 'dfn', 'var'].map((name): [string, Mark] => [name, { kind: 'em' }]),
  ...['s', 'del', 'strike'].map((name): [string, Mark] => [name, { kind: 'del' }]),
  ['sup', { kind: 'sup' }],
  ['sub', { kind: 'sub' }],
]);
const CODE = words('code kbd samp tt');
const CODE_BLOCKS = words('listing plaintext pre xmp');
/** A hash route, which in a single-page application names another page, or with `?id=` a section. */
const ROUTE = /#[/!]/;
const RATING = /\d.{0,20}(?:stars?\b|out of|\/ ?\d)|\brat(?:ed|ing)\b.{0,20}\d/i;

export interface Source {
  omitted: ReadonlySet<AnyNode>;
  leavesOut(element: Element): boolean;
  resolve: Resolver;
  /** The label of each tab's panel. */
  labels: ReadonlyMap<Element, string>;
  /** Numbers the drawings that are all that a cell shows, by their shapes. */
  shapes: Map<string, number>;
  /** Takes the address of each frame that is written as a link. */
  frames: string[];
}

/** Walks a tree, and tells a writer what it finds. It does not recurse, so a page may be nested to any depth. */
export class Converter {
  /** What to do at the end of the elements that are open, innermost last. */
  readonly #ends: End[] = [];
  /** The element of each of those. */
  readonly #endOwners: AnyNode[] = [];
  readonly #endBlock: End = () => this.writer.endBlock();
  readonly #listsOfTerms = new Set<AnyNode | null>();
  readonly #numberings: (Numbering | undefined)[] = [];
  #code: 'none' | 'linked' | 'plain' = 'none';
  #lastImage: string | undefined;
  #hasMath = false;
  /** The first icon of a cell, in case the cell says nothing else. */
  #icon: Element | undefined;

  constructor(
    private readonly writer: Writer,
    private readonly source: Source,
  ) {}

  /** `top` itself is read even if it is hidden. */
  convert(top: AnyNode): void {
    // As `traverse`, whose calls to its many visitors cannot be compiled in line.
    for (let node = top; ; node = node.next as AnyNode) {
      while (this.#enters(node, top)) node = (node as ParentNode).children[0];
      this.#end(node);
      while (node !== top && node.next === null) {
        node = node.parent as ParentNode;
        this.#end(node);
      }
      if (node === top) break;
    }
    this.writer.endBlock();
  }

  /** Reads a node, and returns whether its children are to be read. */
  #enters(node: AnyNode, top: AnyNode): boolean {
    const { source } = this;
    if (source.omitted.has(node)) return this.#leaveOut(node) !== 'skip';
    if (node.type === 'text') {
      this.#text(node);
      return false;
    }
    if (!isElement(node)) return 'children' in node && node.children.length > 0;
    const isLeftOut = node !== top && (isFurniture(node) || source.leavesOut(node));
    return (isLeftOut ? this.#leaveOut(node) : this.#open(node)) !== 'skip' && node.children.length > 0;
  }

  #text(node: Text): void {
    const stretches = this.#code === 'none' ? stretchesOf(node) : undefined;
    if (stretches) {
      for (const { text, kind } of stretches) {
        if (kind === 'text') this.writer.text(text, 'text');
        else this.#formula(text, kind === 'block' && !this.writer.isInHeading);
      }
    } else if (this.writer.text(node.data, this.#code === 'none' ? 'text' : 'code')) this.#lastImage = undefined;
  }

  #end(node: AnyNode): void {
    const owners = this.#endOwners;
    while (owners.length > 0 && owners[owners.length - 1] === node) {
      owners.pop();
      (this.#ends.pop() as End)();
    }
  }

  #atEnd(element: Element, end: End): undefined {
    this.#endOwners.push(element);
    this.#ends.push(end);
  }

  #leaveOut(node: AnyNode): 'skip' {
    if (!isElement(node)) return 'skip';
    const { type, href, checked } = node.attribs;
    if (node.name === 'input' && type === 'checkbox') this.writer.checkbox(checked !== undefined);
    else if (node.name === 'svg') this.#drawn(node);
    else if (node.name === 'iframe') this.#frame(node);
    else if (isTexScript(node)) this.#formula(textOf(node), type.includes('display'));
    else if (node.name === 'input' || node.name === 'select' || node.name === 'textarea') this.#field(node);
    else if (
      node.name === 'a' &&
      href?.includes('#') &&
      !ROUTE.test(href) &&
      isPermalink(node) &&
      this.#leadsHere(href)
    ) {
      this.writer.permalink(fragmentOf(href).slice(1));
    } else if (SEPARATE.has(node.name)) this.writer.text(' ', 'text');
    return 'skip';
  }

  #open(element: Element): 'skip' | undefined {
    const { writer } = this;
    const { name, attribs } = element;
    const id = attribs.id ?? (name === 'a' ? attribs.name : undefined);
    const isBlock = isBlockName(name);
    if (isBlock) writer.endBlock();
    if (id) writer.anchor(id);
    const label = this.source.labels.get(element);
    if (label !== undefined) this.#label(label);
    if (CODE_BLOCKS.has(name) || (name === 'code' && isListing(element))) {
      return writer.isInHeading ? this.#inCode(element, 'plain') : this.#codeBlock(element);
    }
    if (name === 'table' && this.#table(element)) return 'skip';
    if (name === 'math') return this.#formula(texOf(element), attribs.display === 'block');
    if (name === 'frame') return this.#frame(element);
    if (name === 'a') return this.#link(element);
    if (name === 'img') return this.#image(element);
    if (name === 'span' && isDrawnFormula(element)) return 'skip';
    if (isIcon(element)) return this.#drawn(element);
    if (name === 'span' && this.#code === 'none' && standsApart(element)) writer.text(' ', 'text');
    if ((name === 'progress' || name === 'meter' || name === 'time') && element.children.length === 0)
      this.#gauge(element);
    if (isBlock || name === 'dir') this.#block(element);
    else if (name === 'br') writer.lineBreak();
    else if (name === 'q') this.#surround(element, '“', '”');
    else if (name === 'rt') this.#surround(element, '(', ')');
    else if (name === 'button' || name === 'label') this.#surround(element, ' ', ' ');
    else if (CODE.has(name)) this.#inCode(element, 'linked');
    else this.#emphasis(element, EMPHASIS.get(name));
    const styled = tagByStyle(element);
    if (styled) this.#emphasis(element, EMPHASIS.get(styled));
    return undefined;
  }

  /** In code, bold and italics only highlight. The other marks change what it says. */
  #emphasis(element: Element, mark: Mark | undefined): void {
    if (this.#code === 'none' || (mark?.kind !== 'strong' && mark?.kind !== 'em')) this.#mark(element, mark);
  }

  #label(label: string): void {
    const { writer } = this;
    writer.endBlock();
    const end = writer.mark({ kind: 'strong' });
    writer.text(label, 'text');
    end();
    writer.endBlock();
  }

  /** In a cell or a list, a tick or a cross is a value. Elsewhere only a picture of a number is, such as a rating. */
  #drawn(icon: Element): 'skip' {
    const holder = holderOf(icon);
    const label = icon.attribs.role === 'img' ? labelOf(icon) : '';
    if (label && RATING.test(label) && icon.attribs['aria-hidden'] !== 'true') this.writer.text(` ${label} `, 'text');
    else if (holder?.name === 'td' || holder?.name === 'th') {
      if (!this.#icon || !(labelOf(this.#icon) || signOf(this.#icon))) this.#icon = icon;
    } else if (holder) {
      const sign = signOf(icon);
      if (sign) this.writer.text(` ${sign} `, 'text');
    }
    return 'skip';
  }

  /** A frame of the page's origin has a document of its own, unless a browser has put its content after it. */
  #frame(frame: Element): 'skip' {
    const { writer, source } = this;
    const url = contentFrameUrl(frame, source.resolve);
    if (url === undefined) return 'skip';
    source.frames.push(url);
    writer.endBlock();
    const end = writer.mark({ kind: 'link', url });
    writer.text(
      frame.attribs.title?.trim() || (frame.name === 'frame' && frame.attribs.name?.trim()) || 'Frame',
      'text',
    );
    end();
    writer.endBlock();
    return 'skip';
  }

  #field(field: Element): void {
    const value = shownValueOf(field);
    if (value !== '') this.writer.text(` ${value} `, 'text');
  }

  #gauge({ name, attribs: { value, max, datetime } }: Element): void {
    const text = name === 'time' ? datetime : value && `${value}/${max ?? 1}`;
    if (text) this.writer.text(` ${text} `, 'text');
  }

  #block(element: Element): void {
    const { writer } = this;
    const { name, attribs } = element;
    this.#atEnd(element, this.#endBlock);
    if (HEADINGS.has(name)) this.#atEnd(element, writer.heading(Number(name[1]), attribs.id));
    else if (name === 'li' || (name === 'dt' && this.#listsOfTerms.has(element.parent)))
      writer.item(this.#numberings.at(-1)?.markOf(element));
    else if (name === 'dt') this.#term(element);
    else if (name === 'dl' && isListOfTerms(element)) this.#listOfTerms(element);
    else if (name === 'blockquote' || isNote(element)) this.#atEnd(element, writer.quote());
    else if (name === 'ol' || name === 'ul' || name === 'menu' || name === 'dir') this.#list(element);
    else if (name === 'hr') writer.rule();
    else if (name === 'summary' || isTitleOfNote(element)) this.#mark(element, EMPHASIS.get('b'));
  }

  #listOfTerms(list: Element): void {
    this.#listsOfTerms.add(list);
    this.#list(list);
  }

  #list(list: Element): void {
    this.#numberings.push(list.name === 'ol' ? new Numbering(list) : undefined);
    this.#atEnd(list, () => this.#numberings.pop());
    this.#atEnd(list, this.writer.list());
  }

  #term(element: Element): void {
    this.#atEnd(element, this.writer.heading(TERM_LEVEL, element.attribs.id));
    if (isSignature(element)) this.#inCode(element, 'plain');
    else this.#mark(element, EMPHASIS.get('b'));
  }

  #surround(element: Element, before: string, after: string): void {
    this.writer.text(before, 'text');
    this.#atEnd(element, () => this.writer.text(after, 'text'));
  }

  #inCode(element: Element, code: 'linked' | 'plain'): undefined {
    if (this.#code !== 'none') return;
    this.#code = code;
    this.#atEnd(element, () => {
      this.#code = 'none';
    });
  }

  #mark(element: Element, mark: Mark | undefined): undefined {
    if (mark) this.#atEnd(element, this.writer.mark(mark));
  }

  #urlOf(href: string | undefined): string | undefined {
    const url = href === undefined ? undefined : this.source.resolve(href);
    return url !== undefined && SAFE_URL.test(url) ? url : undefined;
  }

  #link(link: Element): 'skip' | undefined {
    const { href } = link.attribs;
    if (href?.includes('#') && this.#leadsHere(href)) {
      if (isPermalink(link)) return this.#leaveOut(link);
      if (this.writer.isInHeading || href === '#') return undefined;
    } else if (this.writer.isInHeading && href?.includes('#') && isPermalink(link)) return 'skip';
    const url = this.#code === 'plain' ? undefined : this.#urlOf(href);
    return this.#mark(link, url === undefined ? undefined : { kind: 'link', url });
  }

  #leadsHere(href: string): boolean {
    const { resolve } = this.source;
    if (ROUTE.test(href)) return href.includes('?id=');
    if (href[0] === '#') return true;
    const [url, page = ''] = [resolve(href), resolve('')];
    return url?.[page.length] === '#' && url.startsWith(page);
  }

  #image(image: Element): 'skip' {
    const { alt = '', width, height } = image.attribs;
    const url = this.#urlOf(mediaUrlOf(image));
    const text = collapse(alt).trim();
    const isSpacer = text === '' && (Number(width || Number.NaN) <= 2 || Number(height || Number.NaN) <= 2);
    // A lazy image is often repeated in a `<noscript>`.
    const isRepeat = url === this.#lastImage && (image.parent as Element | null)?.name === 'noscript';
    // MediaWiki follows each formula with a picture of it.
    if (this.#hasMath && image.attribs['aria-hidden'] === 'true') return 'skip';
    const sign = text === '' && holderOf(image) ? signOf(image) : '';
    if (sign) this.writer.text(` ${sign} `, 'text');
    else if (url === undefined ? text !== '' : !isSpacer && !isRepeat)
      this.writer.add({ type: 'image', text, url: url ?? '' });
    this.#lastImage = url;
    return 'skip';
  }

  #codeBlock(block: Element, named: Element = block): 'skip' {
    const { code, isDiff } = codeOf(block, this.source.omitted);
    if (code !== '') this.writer.code(code, isDiff ? 'diff' : languageOf(block, named));
    return 'skip';
  }

  #formula(tex: string, isBlock: boolean): 'skip' {
    if (tex === '') return 'skip';
    this.#hasMath = true;
    if (isBlock) this.writer.code(tex, 'math');
    else this.writer.add({ type: 'math', text: collapse(tex) });
    return 'skip';
  }

  /** Returns false for a table that only lays out its content. */
  #table(table: Element): boolean {
    const use = useOf(table, this.source.omitted);
    if (use.as === 'layout' || this.writer.isInHeading) return false;
    if (use.as === 'code') {
      if (use.title) this.convert(use.title);
      this.#codeBlock(use.block, table);
    } else {
      const caption = table.children.find((child) => isElement(child) && child.name === 'caption');
      if (caption) this.convert(caption);
      this.writer.table(writeTable(use.rows, (cell) => this.#cell(cell)));
    }
    return true;
  }

  #cell(cell: Element): string {
    const writer = new CellWriter();
    const converter = new Converter(writer, this.source);
    if (!isHidden(cell)) converter.convert(cell);
    if (writer.isEmpty && !isHidden(cell)) writer.text(this.#meaningOf(cell, converter.#icon), 'text');
    return writer.finish();
  }

  /** What a cell without text says. */
  #meaningOf(cell: Element, icon: Element | undefined): string {
    const said = (icon && (labelOf(icon) || signOf(icon))) || cell.attribs['aria-label'] || signOf(cell);
    if (said || icon?.name !== 'svg') return said;
    const { shapes } = this.source;
    const shape = shapeOf(icon);
    if (!shapes.has(shape)) shapes.set(shape, shapes.size + 1);
    return `(icon ${shapes.get(shape)})`;
  }
}

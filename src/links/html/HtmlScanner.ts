import { cssUrls } from '../cssUrls.js';
import { type Excerpt, spansIn } from '../excerpt.js';
import { addReference, type Findings, noFindings, type Reference } from '../findings.js';
import { styleSheetUrls } from './attributeUrls.js';
import { ForeignContent, type Namespace } from './ForeignContent.js';
import { LinkText, tidied } from './LinkText.js';
import { RAW_TEXT } from './rawText.js';
import { Skimmer } from './Skimmer.js';
import { type Token, Tokenizer } from './Tokenizer.js';
import { URL_ATTRIBUTES, type UrlAttribute } from './urlAttributes.js';

export interface ScanOptions {
  /** XHTML or SVG, where no element holds raw text. */
  xml: boolean;
  /** Also gathers anchors and the text of links. */
  detailed: boolean;
}

const HOLDS_RAW_TEXT = new Set(RAW_TEXT);
/** Inside a link, these part the words around them. */
const BREAKS_TEXT = /^(?:br|p|div|li|h[1-6]|td|th|dt|dd)$/;

/** Finds the links of one HTML, XHTML or SVG document in one pass, without a tree. */
export class HtmlScanner {
  readonly #findings = noFindings();
  readonly #tag: Tokenizer;
  readonly #foreign: ForeignContent;
  readonly #linkText = new LinkText();
  /** How many templates are open, from the first inert one on. */
  #templates = 0;
  /** Inside SVG and XML, the `style` or `script` element whose text comes next. */
  #code: string | undefined;

  constructor(
    private readonly bytes: Buffer,
    private readonly options: ScanOptions,
  ) {
    this.#tag = new Tokenizer(bytes);
    this.#foreign = new ForeignContent(options.xml);
  }

  scan(): Findings {
    const tag = this.#tag;
    const { xml, detailed } = this.options;
    const skimmer = new Skimmer(this.bytes, this.#findings.references, detailed);
    for (let token: Token | undefined; token !== 'finished'; ) {
      const everyTokenCounts = xml || this.#foreign.active || this.#templates > 0 || this.#linkText.isOpen;
      if (!everyTokenCounts) tag.end = skimmer.skim(tag.end);
      tag.hasCdata = xml || this.#foreign.hasCdata;
      const textStart = tag.end;
      token = tag.next();
      if (textStart < tag.start) this.#text({ start: textStart, end: tag.start, escaping: 'text' });
      if (token === 'start') this.#startTag();
      else if (token === 'end') this.#endTag();
      else if (token === 'cdata') this.#text(tag.cdata);
      else if (token === 'other' && xml) this.#instruction();
    }
    this.#linkText.close();
    return this.#findings;
  }

  #text(excerpt: Excerpt): void {
    if (this.#templates > 0) return;
    if (this.#code === 'style') this.#addCss(excerpt, 'style', '');
    else if (this.#linkText.isOpen && !this.#code) this.#linkText.add(this.#tag.textOf(excerpt));
  }

  #startTag(): void {
    const tag = this.#tag;
    const { name } = tag;
    const namespace = this.#foreign.open(tag);
    const isHtmlSyntax = namespace === 'html' && !this.options.xml;
    const hasContent = isHtmlSyntax || !tag.selfClosing;
    const live = this.#templates === 0;
    if (live) this.#element(name, namespace);
    this.#code = undefined;
    if (name === 'template' && namespace === 'html' && hasContent) {
      if (!live || !tag.find('shadowrootmode')) this.#templates++;
    } else if (isHtmlSyntax && HOLDS_RAW_TEXT.has(name)) {
      const content = tag.skipRawText();
      if (live && name === 'style') this.#addCss(content, name, '');
    } else if (hasContent && namespace !== 'math' && (name === 'style' || name === 'script')) this.#code = name;
  }

  #endTag(): void {
    const { name } = this.#tag;
    this.#code = undefined;
    this.#foreign.close(name);
    if (this.#templates > 0) this.#templates -= Number(name === 'template');
    else if (name === 'a') this.#linkText.close();
  }

  #element(name: string, namespace: Namespace): void {
    const tag = this.#tag;
    const { references } = this.#findings;
    const before = references.length;
    for (const attribute of URL_ATTRIBUTES[namespace].get(name) ?? []) this.#addAttribute(name, attribute);
    if (this.options.detailed) this.#describe(name, namespace, before);
    const style = tag.find('style');
    if (style) this.#addCss(style, name, 'style');
    if (references.length > before + 1) inOrder(references, before);
    if (namespace !== 'html') return;
    const base = name === 'base' && tag.find('href');
    if (base) this.#findings.base ??= tag.spanOf(base);
    else if (name === 'meta') {
      const content = tag.value('content');
      if (content === undefined || !/nofollow|none/i.test(content)) return;
      this.#findings.robots.push({ name: (tag.value('name') ?? '').trim().toLowerCase(), content });
    }
  }

  #addAttribute(element: string, { name, kindOn, find }: UrlAttribute): void {
    const tag = this.#tag;
    const value = tag.find(name);
    const kind = value && kindOn(tag);
    if (!value || !kind) return;
    if (find)
      for (const span of spansIn(this.bytes, value, find)) addReference(this.#findings, span, kind, element, name);
    else addReference(this.#findings, tag.spanOf(value), kind, element, name);
  }

  #addCss(css: Excerpt, element: string, attribute: string): void {
    for (const span of spansIn(this.bytes, css, cssUrls))
      addReference(this.#findings, span, 'asset', element, attribute);
  }

  /** The references from `first` on are this element's. */
  #describe(name: string, namespace: Namespace, first: number): void {
    const tag = this.#tag;
    const { references, anchors } = this.#findings;
    const id = tag.value('id');
    if (id) anchors.push(id);
    if (name === 'a') {
      const anchorName = namespace === 'html' ? tag.value('name') : undefined;
      if (anchorName) anchors.push(anchorName);
      this.#linkText.close();
      if (first < references.length) this.#linkText.open(references[first]);
      if (this.options.xml && tag.selfClosing) this.#linkText.close();
    } else if (name === 'img' || name === 'area' || name === 'input') {
      const alt = tidied(tag.value('alt') ?? '');
      for (let index = first; index < references.length; index++) references[index].text = alt;
      this.#linkText.addAlternative(alt);
    } else if (this.#linkText.isOpen && BREAKS_TEXT.test(name)) this.#linkText.add(' ');
  }

  #instruction(): void {
    const { start, end } = this.#tag;
    for (const span of spansIn(this.bytes, { start, end, escaping: 'attribute' }, styleSheetUrls)) {
      addReference(this.#findings, span, 'asset', '', '');
    }
  }
}

function inOrder(references: Reference[], from: number): void {
  for (const reference of references.splice(from).sort((one, other) => one.start - other.start))
    references.push(reference);
}

import { createRequire } from 'node:module';
import type { CheerioAPI } from 'cheerio';
import type { Document as RootNode } from 'domhandler';
import type { Document } from '../links/Document.js';
import { assemble } from '../tree/assemble.js';
import { documentOfLive } from '../tree/liveTree.js';
import { parseHtml } from '../tree/parseHtml.js';
import { setResolver } from './absoluteUrl.js';
import { restoreEmails } from './restoreEmails.js';

const require = createRequire(import.meta.url);

/** A page's tree, and cheerio over it, each made when first asked for. Cheerio is slow to load. */
export class PageTree {
  readonly #xml: boolean;
  #root: RootNode | undefined;
  #cheerio: CheerioAPI | undefined;

  constructor(
    private readonly document: Document,
    mime: string,
    /** For a rendered page: its `LiveTree` as JSON. */
    private readonly live?: string,
  ) {
    this.#xml = /[/+]xml$/.test(mime) && mime !== 'application/xhtml+xml';
  }

  get root(): RootNode {
    if (this.#root) return this.#root;
    const { document } = this;
    if (this.live) this.#root = documentOfLive(JSON.parse(this.live));
    else if (this.#xml) this.#root = this.#load(document.text).root()[0];
    else this.#root = assemble(parseHtml(restoreEmails(document.utf8)), document.utf8);
    setResolver(this.#root, (href) => document.resolve(href));
    return this.#root;
  }

  get $(): CheerioAPI {
    this.#cheerio ??= this.#load(this.root);
    return this.#cheerio;
  }

  #load(content: string | RootNode): CheerioAPI {
    const { load } = require('cheerio') as typeof import('cheerio');
    return load(content, this.#xml ? { xml: true } : { scriptingEnabled: false });
  }
}

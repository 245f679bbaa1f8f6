import type { Cheerio, CheerioAPI } from 'cheerio';
import type { Element, Document as RootNode } from 'domhandler';
import { messageOf } from '../api/errors.js';
import type { CrawledPage, PageLink, PageTag } from '../api/page.js';
import type { Document } from '../html/links/Document.js';
import { pageMarkdown } from '../html/markdown/index.js';
import { select, textOf } from '../html/select/index.js';
import { PageTree } from '../html/select/PageTree.js';
import type { Mount } from '../model/fetching.js';
import { siteOf } from '../model/siteOf.js';
import { HTML_TYPES } from '../model/types.js';
import { resolveTarget } from '../model/url/target.js';
import type { PageTask } from './protocol.js';

/** What can be read of a page. Its methods are bound, so a plugin may destructure them. */
export class ReadablePage implements CrawledPage {
  readonly url: string;
  readonly request: CrawledPage['request'];
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly mime: string;
  readonly data: unknown;
  readonly baseUrl: string;
  readonly checkOnly: boolean;
  readonly rendered: boolean;
  readonly scriptErrors: readonly string[];

  readonly #document: Document;
  readonly #baseSites: string[];
  readonly #mount: Mount | null;
  readonly #tree: PageTree;
  #json: unknown;
  #markdown: string | undefined;

  constructor(
    task: PageTask,
    readonly body: Buffer,
    document: Document,
    mount: Mount | null,
    readonly duplicateOf: string | null = null,
  ) {
    this.url = task.url;
    const { digest: _, ...request } = task.request ?? { method: 'GET' };
    this.request = request;
    this.status = task.status;
    this.headers = task.headers;
    this.mime = task.mime;
    this.data = task.data;
    this.baseUrl = task.base.url;
    this.checkOnly = task.checkOnly;
    this.rendered = task.rendered !== undefined;
    this.scriptErrors = task.scriptErrors ?? [];

    this.#document = document;
    this.#tree = new PageTree(document, task.mime, task.rendered?.tree);
    this.#baseSites = task.base.sites;
    this.#mount = mount;
  }

  get encoding(): string {
    return this.#document.encoding;
  }

  get text(): string {
    return this.#document.text;
  }

  get title(): string {
    const titles = HTML_TYPES.includes(this.mime) ? select(this.root, 'title') : [];
    const title = titles.find(({ namespace }) => !namespace?.endsWith('/svg'));
    return title ? textOf(title) : '';
  }

  get json(): unknown {
    try {
      this.#json ??= JSON.parse(this.text);
    } catch (error) {
      throw new SyntaxError(`the body of ${this.url} (${this.mime}) is not JSON: ${messageOf(error)}`);
    }
    return this.#json;
  }

  get markdown(): string {
    this.#markdown ??= HTML_TYPES.includes(this.mime) ? pageMarkdown(this.root).markdown : '';
    return this.#markdown;
  }

  get links(): readonly PageLink[] {
    return this.#document.details;
  }

  get anchors(): readonly string[] {
    return this.#document.anchors;
  }

  get root(): RootNode {
    return this.#tree.root;
  }

  get $(): CheerioAPI {
    return this.#tree.$;
  }

  readonly tags = (...names: string[]): PageTag[] => this.#document.tags(names);

  readonly select = (query: string): Cheerio<Element> => this.$(select(this.root, query));

  readonly resolve = (href: string): string | undefined => this.#document.resolve(href);

  readonly isBaseSite = (url: string): boolean => {
    const target = resolveTarget(url, this.url);
    return target !== undefined && this.#baseSites.includes(siteOf(target, this.#mount));
  };
}

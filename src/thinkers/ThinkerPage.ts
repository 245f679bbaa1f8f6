import type { Element } from 'domhandler';
import type { FollowOptions, FormFields, Page, RequestOptions, SitemapEntry } from '../api/page.js';
import { type Submission, submissionOf } from '../html/forms/submission.js';
import type { Document } from '../html/links/Document.js';
import { readSitemap } from '../html/links/sitemap.js';
import { select, textOf } from '../html/select/index.js';
import type { Mount } from '../model/fetching.js';
import { FAILURES, GAPS, RecordBuffer, WARNINGS } from '../model/RecordBuffer.js';
import { digestAfter, digestOf, keyOf, type RequestDetails } from '../model/requests.js';
import { addressKey } from '../model/url/addressKey.js';
import type { ParseResult } from '../model/Visit.js';
import { LINK_OPTIONS, REQUEST_OPTIONS, requestOf } from './followOptions.js';
import type { Follow } from './LinkPacker.js';
import type { PageTask } from './protocol.js';
import { ReadablePage } from './ReadablePage.js';
import type { TargetFinder } from './ThinkerPart.js';
import { isLate } from './watchPlugins.js';

/** What the plugins asked for while they read one page. */
export class PageRequests {
  readonly records = new RecordBuffer();
  readonly follows: Follow[] = [];
  readonly malformed: string[] = [];
  skipLinks = false;
  identity: string | undefined;
  unreadable: ParseResult['unreadable'];
}

/** The `page` of `think`. */
export class ThinkerPage extends ReadablePage implements Page {
  readonly #document: Document;
  readonly #requests: PageRequests;
  readonly #digest: string | undefined;
  readonly #maxBytes: number;
  readonly #routeAt: TargetFinder | undefined;

  constructor(
    task: PageTask,
    body: Buffer,
    document: Document,
    requests: PageRequests,
    mount: Mount | null,
    routeAt: TargetFinder | undefined,
  ) {
    super(task, body, document, mount);
    this.#document = document;
    this.#requests = requests;
    this.#digest = task.request?.digest;
    this.#maxBytes = task.maxBytes;
    this.#routeAt = routeAt;
  }

  get sitemapEntries(): readonly SitemapEntry[] {
    return readSitemap(this.body, this.url, this.#maxBytes)?.entries ?? [];
  }

  readonly emit = (collection: string, record: object): void => {
    if (!isLate(this, 'emit')) this.#requests.records.emit(collection, record);
  };

  readonly follow = (url: string, options: RequestOptions = {}): void => {
    if (isLate(this, 'follow')) return;
    if (typeof url !== 'string') throw new TypeError(`page.follow needs a URL as text, and got ${String(url)}`);
    this.#checkOptions('follow', options, REQUEST_OPTIONS);
    this.#add(url, options, requestOf(options));
  };

  readonly submit = (form: string | Element, fields: FormFields = {}, options: FollowOptions = {}): boolean => {
    if (isLate(this, 'submit')) return false;
    if (typeof form !== 'string' && form?.attribs === undefined) {
      throw new TypeError('page.submit needs a selector or one element');
    }
    this.#checkOptions('submit', options, LINK_OPTIONS);
    const element = typeof form === 'string' ? select(this.root, form)[0] : form;
    const submission = element && submissionOf(element, this, fields);
    if (!submission) return false;
    const { url, method, body, headers } = submission.request;
    this.#add(url, options, headers && { method, body, headers, digest: this.#digestOf(submission) });
    return true;
  };

  readonly identify = (content: string): void => {
    if (typeof content !== 'string') throw new TypeError(`page.identify needs a text, and got ${typeof content}`);
    if (!isLate(this, 'identify')) this.#requests.identity = digestOf(content);
  };

  readonly skipLinks = (): void => {
    if (!isLate(this, 'skipLinks')) this.#requests.skipLinks = true;
  };

  readonly reportGap = (reason: string): void => {
    if (!isLate(this, 'reportGap')) this.#requests.records.note(GAPS, String(reason), this.url);
  };

  readonly reportUnreadable = (reason: string, { definite = false }: { definite?: boolean } = {}): void => {
    if (isLate(this, 'reportUnreadable')) return;
    this.#requests.unreadable = { reason: String(reason), definite };
    if (definite) this.warn(`${this.url} was not read: ${reason}.`);
  };

  readonly warn = (message: string): void => {
    if (!isLate(this, 'warn')) this.#requests.records.note(WARNINGS, String(message));
  };

  readonly fail = (message: string): void => {
    if (!isLate(this, 'fail')) this.#requests.records.note(FAILURES, String(message));
  };

  #checkOptions(method: string, options: object, known: string[]): void {
    for (const name of Object.keys(options)) {
      if (known.includes(name)) continue;
      const message = `page.${method} has no option "${name}", and ignores it. It has ${known.join(', ')}.`;
      this.#requests.records.note(WARNINGS, message);
    }
  }

  #add(url: string, options: FollowOptions, request: RequestDetails | undefined): void {
    const route = request || options.kind === 'asset' ? undefined : this.#routeAt?.(this.resolve(url) ?? '');
    const target = route ?? this.#document.target(url);
    const data: unknown = options.data === undefined ? undefined : JSON.parse(JSON.stringify(options.data));
    if (target && options.required) this.#requests.records.require(keyOf(target.url, request));
    if (target) this.#requests.follows.push({ target, options: { ...options, data }, request });
    else if (this.resolve(url) === undefined) this.#requests.malformed.push(url);
  }

  /**
   * A form is the same request whatever its tokens. Where a view state or the session knows which page is next, it is
   * known by the way that led to it, which is the same in each run. Only a repeat then ends the paging.
   */
  #digestOf({ request, steadyBody, hasState }: Submission): string {
    const digest = digestOf(request.method, steadyBody);
    const turnsPage = this.#requests.identity !== undefined && this.#digest?.startsWith(digest);
    if (!hasState && !turnsPage) return digest;
    const address = addressKey(this.url);
    this.#requests.identity ??= digestOf(
      address,
      this.data,
      textOf(this.root),
      this.links.map(({ url }) => url),
    );
    return digestAfter(digest, address, this.#digest);
  }
}

import type { LinkPlace, PageLink, PageTag } from '../../api/page.js';
import type { NamedPolicies } from '../../model/referer.js';
import { withoutSessionId } from '../../model/url/sessionIds.js';
import { strippedLink } from '../../model/url/stripParams.js';
import { originOf, resolveUrl, type Target, targetAt, withoutFragment } from '../../model/url/target.js';
import { PageFacts } from '../signature/PageFacts.js';
import type { PageText } from '../signature/PageText.js';
import { type Description, describe } from './describe.js';
import { decode, markedEncoding, readsAsUtf8, sniffEncoding, UTF_8, withEncodedQuery } from './encoding.js';
import { refreshUrls } from './html/attributeUrls.js';
import { Syntax } from './html/codes.js';
import { LinkLister, type LinkLists } from './LinkLister.js';
import { LinkResolver, type Resolution } from './LinkResolver.js';
import { MarkedLinks } from './MarkedLinks.js';
import { type Extent, Marks } from './Marks.js';
import { placesOf } from './placesOf.js';
import { placesInBody } from './positions.js';
import { policiesIn } from './referrerPolicies.js';
import { tagsIn } from './Tag.js';

export interface DocumentSource {
  /** After redirects, in the form of `Target.url`. */
  url: string;
  body: Buffer;
  mime: string;
  contentType?: string;
  /** The encoding of the page or sheet that loads this document. A style sheet takes it unless it states its own. */
  referrerEncoding?: string;
  /** The Refresh header. */
  refresh?: string;
  /** The parameters to take out of links to the document's own site: the crawl's `strippedParams`. */
  strippedParams?: readonly string[];
  /** Whether `pageText` is likely to be asked for, so that the first pass is to read it. */
  readsText?: boolean;
}

export interface Scan extends LinkLists {
  malformedBase: string | undefined;
}

interface Base {
  url: string;
  /** Whether the page has a `<base href>`. */
  written: boolean;
  malformed?: string;
}

const SYNTAXES = new Map([
  ['text/html', Syntax.HTML],
  ['application/xhtml+xml', Syntax.XML],
  ['image/svg+xml', Syntax.XML],
  ['text/css', Syntax.CSS],
]);
/** How deep frames in one another's `srcdoc` are read. */
const MOST_FRAME_DEPTH = 4;
const NO_BYTES = Buffer.alloc(0);

/** One fetched body: its text and its links, each worked out when first asked for. */
export class Document {
  #encoding: string | undefined;
  #text: string | undefined;
  #utf8: Buffer | undefined;
  #base: Base | undefined;
  /** The marks of an earlier pass, as for a plugin, which spare `scan` its own. */
  #unlisted: { marks: Marks; isResolved: boolean } | undefined;
  #resolve: ((href: string) => Resolution) | undefined;
  #lastMarks: Marks | undefined;
  #description: Description | undefined;
  #policies: NamedPolicies | undefined;
  #facts: PageFacts | undefined;

  constructor(
    private readonly source: DocumentSource,
    private readonly resolver: LinkResolver = new LinkResolver(),
  ) {}

  get encoding(): string {
    const { body, mime, contentType, referrerEncoding } = this.source;
    this.#encoding ??= sniffEncoding(body, mime, contentType, referrerEncoding);
    return this.#encoding;
  }

  get text(): string {
    this.#text ??= decode(this.source.body, this.encoding);
    return this.#text;
  }

  /** `text` as UTF-8, which is mostly the body itself. */
  get utf8(): Buffer {
    return this.#bytes === this.source.body && markedEncoding(this.#bytes) ? this.#bytes.subarray(3) : this.#bytes;
  }

  get anchors(): string[] {
    return this.#described.anchors;
  }

  /** Every place in the body that names a URL. */
  get details(): PageLink[] {
    return this.#described.links;
  }

  /** As `details`, without what is costly to work out and without malformed URLs, but with templates and `srcdoc`. */
  get places(): LinkPlace[] {
    return this.#placesAt(0);
  }

  get referrerPolicies(): NamedPolicies {
    if (!this.#policies) this.#mark('plain');
    return this.#policies as NamedPolicies;
  }

  get facts(): PageFacts {
    if (!this.#facts) this.#mark('plain');
    return this.#facts as PageFacts;
  }

  /** As `facts`, with all that is noted only with the text. */
  get factsWithText(): PageFacts {
    if (!this.#facts?.text) this.#mark('plain', true);
    return this.#facts as PageFacts;
  }

  get pageText(): PageText {
    return this.factsWithText.text as PageText;
  }

  get hasBase(): boolean {
    return this.#baseUrl.written;
  }

  tags(names: string[]): PageTag[] {
    const marks = this.#lastMarks?.isValid && this.#lastMarks.hasTags ? this.#lastMarks : this.#mark('plain', true);
    const { body } = this.source;
    return tagsIn(
      marks,
      names,
      marks.bytes === body || marks.bytes === NO_BYTES ? undefined : placesInBody(body, this.encoding),
    );
  }

  /** The URLs of the document's own site start with `sitePrefix`. */
  scan(sitePrefix: string = `${originOf(this.source.url)}/`): Scan {
    const { url, refresh } = this.source;
    const unlisted = this.#unlisted?.marks.isValid ? this.#unlisted : undefined;
    const marks = unlisted?.marks ?? this.#mark('plain');
    this.#unlisted = undefined;
    const base = this.#baseUrl;
    const links = this.#linksOf(marks);
    if (!unlisted?.isResolved) links.resolvePlain(base.url !== url);
    const lists = new LinkLister(marks, links, base.url !== url);
    // The header is read before the body, so `<base>` has no say in it.
    if (refresh)
      for (const { href } of refreshUrls(refresh))
        lists.add(href, this.#stripped(this.resolver.against(url)(href)), false);
    // A spread that a further key follows makes V8 build a new hidden class each time.
    return Object.assign(lists.finish(sitePrefix), { malformedBase: base.malformed });
  }

  /** The absolute URL, with its fragment. Undefined when malformed. */
  resolve(href: string): string | undefined {
    const url = resolveUrl(this.#asSent(href), this.#baseUrl.url);
    if (url === undefined) return undefined;
    const whole = withoutSessionId(url);
    const target = this.source.strippedParams?.length ? targetAt(whole) : undefined;
    return target ? (this.#stripped(target) as Target).url + whole.slice(target.url.length) : whole;
  }

  /** Undefined when `href` is malformed or points at nothing. */
  target(href: string): Target | undefined {
    const resolution = this.#resolution(href);
    return typeof resolution === 'string' ? undefined : resolution;
  }

  /** The scanners read UTF-8, which most bodies already are. */
  get #bytes(): Buffer {
    this.#utf8 ??= readsAsUtf8(this.source.body, this.encoding) ? this.source.body : Buffer.from(this.text);
    return this.#utf8;
  }

  get #baseUrl(): Base {
    if (!this.#base) this.#mark('plain');
    return this.#base as Base;
  }

  get #described(): Description {
    if (this.#description) return this.#description;
    const marks = this.#mark('detailed');
    const description = describe(marks, this.#linksOf(marks));
    this.#inBody(description.links);
    this.#description = description;
    this.#unlisted = { marks, isResolved: true };
    return description;
  }

  #placesAt(depth: number): LinkPlace[] {
    const marks = this.#mark('embedded');
    const inFrame = (html: string): LinkPlace[] => (depth < MOST_FRAME_DEPTH ? this.#placesInFrame(html, depth) : []);
    return this.#inBody(placesOf(marks, this.#linksOf(marks), inFrame));
  }

  #placesInFrame(html: string, depth: number): LinkPlace[] {
    // In UTF-16, half the byte offset is the offset in the text.
    const source = { body: Buffer.from(html, 'utf16le'), mime: 'text/html', contentType: 'text/html;charset=utf-16le' };
    const frame = new Document({ ...this.source, ...source, url: this.#baseUrl.url }, this.resolver);
    const places = frame.#placesAt(depth + 1);
    // Rewritten links would be resolved against the frame's own base.
    return frame.hasBase ? [] : places.map((place) => ({ ...place, start: place.start / 2, end: place.end / 2 }));
  }

  #mark(extent: Extent, withText = !this.#facts && this.source.readsText === true): Marks {
    const syntax = SYNTAXES.get(this.source.mime);
    const marks = new Marks(syntax === undefined ? NO_BYTES : this.#bytes, syntax ?? Syntax.HTML, extent, withText);
    this.#lastMarks = marks;
    if (withText || !this.#facts)
      this.#facts = new PageFacts(marks.bytes, marks.core.signatureFields(withText), withText);
    this.#base ??= this.#baseAt(marks.baseHref);
    if (extent === 'plain') this.#unlisted = { marks, isResolved: false };
    if (extent !== 'embedded') this.#policies ??= policiesIn(marks, () => this.#linksOf(marks));
    return marks;
  }

  #baseAt(href: string | undefined): Base {
    const own = withoutFragment(this.source.url);
    if (href === undefined) return { url: own, written: false };
    const url = resolveUrl(this.#asSent(href), own);
    if (url === undefined) return { url: own, written: true, malformed: href };
    return { url: /^(?:data|javascript):/.test(url) ? own : url, written: true };
  }

  #linksOf(marks: Marks): MarkedLinks {
    const stripsParams = Boolean(this.source.strippedParams?.length);
    return new MarkedLinks(marks, this.#baseUrl.url, stripsParams, (href) => this.#resolution(href));
  }

  #resolution(href: string): Resolution {
    this.#resolve ??= this.resolver.against(this.#baseUrl.url);
    return this.#stripped(this.#resolve(this.encoding === UTF_8 ? href : this.#asSent(href)));
  }

  #stripped(resolution: Resolution): Resolution {
    const { url, strippedParams } = this.source;
    return typeof resolution === 'string' || !strippedParams
      ? resolution
      : strippedLink(resolution, url, strippedParams);
  }

  /** Moves ranges from the UTF-8 that was scanned to the body itself. */
  #inBody<Range extends { start: number; end: number }>(ranges: Range[]): Range[] {
    if (ranges.length === 0 || this.#bytes === this.source.body) return ranges;
    const move = placesInBody(this.source.body, this.encoding);
    for (const range of ranges) {
      range.start = move(range.start);
      range.end = move(range.end);
    }
    return ranges;
  }

  #asSent(href: string): string {
    return /html|xml/.test(this.source.mime) ? withEncodedQuery(href, this.encoding) : href;
  }
}

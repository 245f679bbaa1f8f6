import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { messageOf, PageLimitError } from '../api/errors.js';
import type { Plugin } from '../api/plugin.js';
import type { UntypedConfig } from '../api/schema.js';
import { Document } from '../html/links/Document.js';
import { UTF_8 } from '../html/links/encoding.js';
import { LinkResolver } from '../html/links/LinkResolver.js';
import { BLOCKS, recordOf } from '../html/signature/blocks.js';
import { signatureOf } from '../html/signature/pageSignature.js';
import { PIECES, StoredPieces } from '../html/signature/StoredPieces.js';
import { decodeBody } from '../model/body/contentCoding.js';
import { trueMediaType } from '../model/body/documentTypes.js';
import { peekPayload } from '../model/body/payload.js';
import type { Mount } from '../model/fetching.js';
import { firstOf } from '../model/firstOf.js';
import { ERRORS } from '../model/RecordBuffer.js';
import { because } from '../model/reasons.js';
import { ownCopy } from '../model/threads/sharedMemory.js';
import { HTML_TYPES, SCANNED_TYPES, sees } from '../model/types.js';
import { linkCount } from '../model/url/PackedLinks.js';
import type { Target } from '../model/url/target.js';
import type { ParseResult } from '../model/Visit.js';
import { addLinks, holdsSitemap } from './addLinks.js';
import { LinkPacker } from './LinkPacker.js';
import type { Intercepted, PageTask } from './protocol.js';
import type { PageRequests } from './ThinkerPage.js';
import type { HtmlPage, ThinkerPart } from './ThinkerPart.js';

/** In base 64, which makes 132 bits. */
const HASH_LENGTH = 22;

export interface ThinkingPlugin {
  plugin: Plugin;
  config: UntypedConfig;
  types: string[];
}

/** Reads one page on a thinker: the plugins first, then the page's own links unless a plugin skips them. */
export class PageReader {
  readonly #resolver = new LinkResolver();

  constructor(
    private readonly plugins: ThinkingPlugin[],
    private readonly mount: Mount | null,
    private readonly parts: ThinkerPart[],
  ) {}

  async read(task: PageTask): Promise<ParseResult | Intercepted> {
    if (task.status >= 400) return this.#readError(task);
    const { url, mime, headers, payload, referrerEncoding, strippedParams } = task;
    const decoded = payload
      ? decodeBody(peekPayload(payload), headers['content-encoding'], task.maxBytes)
      : Buffer.alloc(0);
    // Shared memory is used again once the page is read, and others than the core may keep the body for longer.
    const mayBeKept =
      this.plugins.length > 0 || task.features !== undefined || (task.returnsBody && 'content-encoding' in headers);
    const body = mayBeKept && decoded.buffer instanceof SharedArrayBuffer ? ownCopy(decoded) : decoded;
    if (task.isGuess && !(await holdsSitemap(task, body))) {
      const refusal = { cause: 'rule', reason: because('noSitemap') } as const;
      return { parsed: false, links: new LinkPacker(task.site, this.mount).pack(), records: [], refusal };
    }
    const isHtml = payload !== undefined && HTML_TYPES.includes(mime);
    // A file that the server has merely read from its disk says when that was changed, and has no query.
    const mayHaveNoise = headers['last-modified'] === undefined || /[?;]/.test(url);
    const document = new Document(
      {
        url,
        body,
        mime,
        readsText: isHtml && (task.isKept || mayHaveNoise),
        contentType: headers['content-type'],
        refresh: headers.refresh,
        referrerEncoding,
        strippedParams,
      },
      this.#resolver,
    );
    // The spider has measured the body as sent, but one page may be compressed to different bytes each time.
    const measured = payload && headers['content-encoding'] ? { size: body.length, checksum: crc32(body) } : undefined;
    const [page, parts] = [{ task, body, document, mayHaveNoise }, isHtml ? this.parts : []];
    const intercepted = firstOf(parts, (part) => part.intercept?.(page));
    if (intercepted !== undefined) return { intercepted, measured };

    const types = payload && this.plugins.length > 0 ? [mime, trueMediaType({ url, mime, headers, body }) ?? mime] : [];
    const reads = (reader: ThinkingPlugin, type: string): boolean =>
      sees(reader, type, task.checkOnly) || (task.maybeSitemap && reader.plugin.seesSitemaps === true);
    const readers = this.plugins.filter((reader) => types.some((type) => reads(reader, type)));
    const { requests, pluginError } = readers.length > 0 ? await this.#think(readers, page) : NO_PLUGINS;
    const packer = new LinkPacker(
      task.site,
      this.mount,
      firstOf(parts, (part) => part.judgeLinks?.(page)),
    );
    const moreLinks = (): Target[] =>
      parts.reduce<Target[]>((all, part) => all.concat(part.moreLinks?.(page) ?? []), []);
    const { scan, isSitemap, malformed } = await addLinks(packer, page, requests, moreLinks);
    const [links, records, recordCount] = [packer.pack(), requests?.records.lines() ?? [], requests?.records.count];
    const signature = isHtml
      ? signatureOf(document, { url, headers, links: linkCount(links), isKept: task.isKept })
      : undefined;
    if (isHtml && task.isKept) records.push([BLOCKS, recordOf(document.pageText.blocks)]);
    if (isHtml && task.isKept && mayHaveNoise) records.push([PIECES, StoredPieces.of(document.pageText).record]);
    const parseResult: ParseResult = {
      parsed: isSitemap || readers.length > 0 || (payload !== undefined && SCANNED_TYPES.includes(mime)),
      size: measured?.size,
      checksum: measured?.checksum,
      encoding: scan && document.encoding !== UTF_8 ? document.encoding : undefined,
      links,
      // A plain crawl is spared the cost: without records, a checksum will do.
      hash: payload && this.plugins.length > 0 ? hash('sha256', body, 'base64url').slice(0, HASH_LENGTH) : undefined,
      signature,
      identity: requests?.identity,

      refusal: undefined,
      features: undefined,
      records,
      recordless: recordCount === 0 || undefined,
      recordCount: recordCount || undefined,
      malformed: malformed.length > 0 ? malformed : undefined,
      malformedBase: scan?.malformedBase ?? undefined,
      pluginError,
      unreadable: requests?.unreadable,
      body: task.returnsBody && measured ? body : undefined,
    };
    for (const part of parts) part.inspect?.(page, parseResult);
    return parseResult;
  }

  async #readError(task: PageTask): Promise<ParseResult> {
    const body = Buffer.alloc(0);
    const document = new Document({ url: task.url, body, mime: task.mime }, this.#resolver);
    const readers = this.plugins.filter(({ plugin }) => plugin.seesErrors);
    const { requests, pluginError } = await this.#think(readers, { task, body, document, mayHaveNoise: false });
    const packer = new LinkPacker(task.site, this.mount);
    packer.addFollows(requests?.follows ?? [], false);
    return { parsed: false, links: packer.pack(), records: [], pluginError };
  }

  async #think(readers: ThinkingPlugin[], read: HtmlPage): Promise<Thinking> {
    const { task, body, document } = read;
    pageModule ??= await import('./ThinkerPage.js');
    const requests = new pageModule.PageRequests();
    const page = new pageModule.ThinkerPage(
      task,
      body,
      document,
      requests,
      this.mount,
      firstOf(this.parts, (part) => part.targetFinder?.(read)),
    );
    let pluginError: string | undefined;
    for (const { plugin, config } of readers) {
      try {
        await plugin.think?.(page, config);
      } catch (error) {
        if (error instanceof PageLimitError) throw error;
        pluginError = `plugin ${plugin.name} failed: ${messageOf(error)}`;
        requests.records.note(ERRORS, `Plugin ${plugin.name} failed on ${task.url}: ${messageOf(error)}`);
      }
    }
    return { requests, pluginError };
  }
}

interface Thinking {
  requests?: PageRequests;
  pluginError?: string;
}

const NO_PLUGINS: Thinking = {};

let pageModule: typeof import('./ThinkerPage.js') | undefined;

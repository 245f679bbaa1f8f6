import { crc32 } from 'node:zlib';
import { messageOf, PageLimitError } from '../api/errors.js';
import type { Plugin } from '../api/plugin.js';
import type { UntypedConfig } from '../api/schema.js';
import type { MemberReading } from '../features/login/readAsMember.js';
import { asRendered, unrendered } from '../features/render/rendering.js';
import { Document } from '../html/links/Document.js';
import { UTF_8 } from '../html/links/encoding.js';
import { LinkResolver } from '../html/links/LinkResolver.js';
import { isShell } from '../html/shells/shell.js';
import { BLOCKS } from '../html/signature/blocks.js';
import { decodeBody } from '../model/body/contentCoding.js';
import { takePayload } from '../model/body/payload.js';
import type { Mount } from '../model/fetching.js';
import { ERRORS } from '../model/RecordBuffer.js';
import { HTML_TYPES, SCANNED_TYPES, sees } from '../model/types.js';
import type { Thought } from '../model/Visit.js';
import { addLinks } from './addLinks.js';
import { inspectPage } from './inspectPage.js';
import { LinkPacker } from './LinkPacker.js';
import type { PageJob, Unrendered } from './protocol.js';
import type { PageRequests } from './ThinkerPage.js';

export interface ThinkingPlugin {
  plugin: Plugin;
  config: UntypedConfig;
  types: string[];
}

async function memberReading(job: PageJob, document: Document): Promise<MemberReading | undefined> {
  if (!job.member) return undefined;
  const { url, base, cookies = '', rendered } = job;
  const { destinations = [], askingLinks = [] } = rendered ?? {};
  const page = { url, baseUrl: base.url, cookies, destinations, askingLinks };
  return (await import('../features/login/readAsMember.js')).readAsMember(document, page, job.member);
}

/** Reads one page on a thinker: the plugins first, then the page's own links unless one of them said not to. */
export class PageReader {
  readonly #resolver = new LinkResolver();

  constructor(
    private readonly plugins: ThinkingPlugin[],
    private readonly mount: Mount | null,
  ) {}

  async read(job: PageJob): Promise<Thought | Unrendered> {
    if (job.status >= 400) return this.#readError(job);
    const { url, mime, headers, payload, referrerEncoding, strippedParams } = job;
    const body = payload
      ? decodeBody(takePayload(payload), headers['content-encoding'], job.maxBytes)
      : Buffer.alloc(0);
    const document = new Document(
      {
        url,
        body,
        mime,
        contentType: headers['content-type'],
        refresh: headers.refresh,
        referrerEncoding,
        strippedParams,
      },
      this.#resolver,
    );
    // The spider has measured the body as sent, but one page may be compressed to different bytes each time.
    const measured = payload && headers['content-encoding'] ? { size: body.length, checksum: crc32(body) } : undefined;
    const isHtml = payload !== undefined && HTML_TYPES.includes(mime);
    const forBrowser = isHtml && job.render && unrendered(job, body, document);
    if (forBrowser) return { ...forBrowser, measured };
    const readers = payload ? this.plugins.filter((reader) => sees(reader, mime, job.checkOnly)) : [];
    const { requests, pluginError } = readers.length > 0 ? await this.#think(readers, job, body, document) : NO_PLUGINS;

    const member = isHtml ? await memberReading(job, document) : undefined;
    const packer = new LinkPacker(job.site, this.mount, member);
    const { scan, isSitemap, malformed } = await addLinks(packer, { job, body, document, isHtml }, requests);
    const [links, records] = [packer.pack(), requests?.records.lines() ?? []];
    const inspection = isHtml ? inspectPage(document, job, links, records.length > 0, job.isKept) : undefined;
    const recordCount = requests?.records.count;
    if (inspection?.blocks) records.push([BLOCKS, inspection.blocks]);
    if (inspection?.traits && isShell(document.utf8)) inspection.traits.shell = true;
    const thought: Thought = {
      parsed: isSitemap || readers.length > 0 || (payload !== undefined && SCANNED_TYPES.includes(mime)),
      size: measured?.size,
      checksum: measured?.checksum,
      encoding: scan && document.encoding !== UTF_8 ? document.encoding : undefined,
      links,
      traits: inspection?.traits,
      yield: inspection?.yield,
      identity: requests?.identity,

      signs: member?.signs,
      challenge: inspection?.challenge,
      records,
      recordless: recordCount === 0 || undefined,
      recordCount: recordCount || undefined,
      malformed: malformed.length > 0 ? malformed : undefined,
      malformedBase: scan?.malformedBase ?? undefined,
      pluginError,
      body: job.returnsBody ? body : undefined,
    };
    return job.rendered ? asRendered(thought, job.rendered, body) : thought;
  }

  async #readError(job: PageJob): Promise<Thought> {
    const body = Buffer.alloc(0);
    const document = new Document({ url: job.url, body, mime: job.mime }, this.#resolver);
    const readers = this.plugins.filter(({ plugin }) => plugin.seesErrors);
    const { requests, pluginError } = await this.#think(readers, job, body, document);
    const packer = new LinkPacker(job.site, this.mount);
    packer.addFollows(requests?.follows ?? [], false);
    return { parsed: false, links: packer.pack(), records: [], pluginError };
  }

  async #think(readers: ThinkingPlugin[], job: PageJob, body: Buffer, document: Document): Promise<Thinking> {
    pageModule ??= await import('./ThinkerPage.js');
    const requests = new pageModule.PageRequests();
    const page = new pageModule.ThinkerPage(job, body, document, requests, this.mount);
    let pluginError: string | undefined;
    for (const { plugin, config } of readers) {
      try {
        await plugin.think?.(page, config);
      } catch (error) {
        if (error instanceof PageLimitError) throw error;
        pluginError = `plugin ${plugin.name} failed: ${messageOf(error)}`;
        requests.records.note(ERRORS, `Plugin ${plugin.name} failed on ${job.url}: ${messageOf(error)}`);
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

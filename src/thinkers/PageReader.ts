import { crc32 } from 'node:zlib';
import type { Plugin } from '../api/plugin.js';
import type { UntypedConfig } from '../api/schema.js';
import { decodeBody } from '../body/contentCoding.js';
import { takePayload } from '../body/payload.js';
import { messageOf, PageLimitError } from '../errors.js';
import { Document } from '../links/Document.js';
import { UTF_8 } from '../links/encoding.js';
import { LinkResolver } from '../links/LinkResolver.js';
import { strippedLink } from '../links/stripParams.js';
import { resolveTarget } from '../links/target.js';
import type { Mount } from '../model/fetching.js';
import { IN_ROBOTS_TXT, IN_SITEMAP, IS_SITEMAP } from '../model/flags.js';
import { ERRORS } from '../model/RecordBuffer.js';
import type { Thought } from '../model/Visit.js';
import { saysNofollow } from '../robots/directives.js';
import { isShell } from '../shells/shell.js';
import { inspectPage } from './inspectPage.js';
import { LinkPacker } from './LinkPacker.js';
import type { PageJob, Unrendered } from './protocol.js';
import { asRendered, scriptedLinks, unrendered } from './rendering.js';
import type { PageRequests } from './ThinkerPage.js';
import { HTML_TYPES, SCANNED_TYPES, sees } from './types.js';

export interface ThinkingPlugin {
  plugin: Plugin;
  config: UntypedConfig;
  types: string[];
}

type Scan = ReturnType<Document['scan']>;

function obeysNofollow({ userAgent, headers }: PageJob, scan: Scan | undefined): boolean {
  const header = headers['x-robots-tag'];
  if (userAgent === null || (header === undefined && !scan?.robots.length)) return false;
  return saysNofollow(scan?.robots ?? [], header, userAgent);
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

    const member =
      isHtml && job.member
        ? (await import('../login/readAsMember.js')).readAsMember(document, url, job.member)
        : undefined;
    const packer = new LinkPacker(job.site, this.mount, member?.stopped);
    const ownLinks = !job.checkOnly && !requests?.skipLinks;
    const isSitemap = ownLinks && job.maybeSitemap && (await addSitemap(packer, job, body));
    const follows = job.checkOnly ? [] : (requests?.follows ?? []);
    // A page whose links are skipped is still scanned for nofollow, if a plugin follows something and it may say so.
    const needsScan = ownLinks ? !isSitemap : follows.length > 0 && job.userAgent !== null && mayHoldNofollow(body);
    const scan = needsScan ? document.scan() : undefined;
    const nofollow = obeysNofollow(job, scan);
    if (ownLinks && scan) {
      packer.add(scan.links, { nofollow });
      if (isHtml && job.hasRoutes) packer.add(scriptedLinks(job, document), { nofollow });
      packer.add(scan.assets, { asset: true });
    }
    if (ownLinks && job.sitemaps) {
      const targets = job.sitemaps.flatMap((sitemap) => resolveTarget(sitemap, url) ?? []);
      packer.add(targets, { marks: IS_SITEMAP | IN_ROBOTS_TXT });
    }
    packer.addFollows(follows, nofollow);
    const malformed = [...(ownLinks && scan ? scan.malformed : []), ...(requests?.malformed ?? [])];
    const [links, records] = [packer.pack(), requests?.records.lines() ?? []];
    const inspection = isHtml ? inspectPage(document, job, links, records.length > 0) : undefined;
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
      login: inspection?.login,
      signs: member?.signs,
      challenge: inspection?.challenge,
      records,
      recordless: (requests && records.length === 0) || undefined,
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

const HEAD_BYTES = 64 * 1024;

function mayHoldNofollow(body: Buffer): boolean {
  return /<meta\s[^<>]*(nofollow|none)/i.test(body.toString('latin1', 0, HEAD_BYTES));
}

/** Answers whether the body is a sitemap. */
async function addSitemap(packer: LinkPacker, job: PageJob, body: Buffer): Promise<boolean> {
  const { readSitemap } = await import('../links/sitemap.js');
  const sitemap = readSitemap(body, job.url, job.maxBytes);
  if (!sitemap) return false;
  const pages = sitemap.pages.map((page) => strippedLink(page, job.url, job.strippedParams ?? []));
  packer.add(pages, { marks: IN_SITEMAP });
  packer.add(sitemap.sitemaps, { marks: IN_SITEMAP | IS_SITEMAP });
  return true;
}

import { STATUS_CODES } from 'node:http';
import { extname } from 'node:path';
import { lookup as typeOf } from 'mrmime';
import { messageOf } from '../../api/errors.js';
import type { FetchRequest, FetchResult, Mount } from '../../model/fetching.js';
import { because } from '../../model/reasons.js';
import { FetchError } from '../faults.js';
import type { ResponseReader } from '../response/ResponseReader.js';
import { FolderTree } from './FolderTree.js';
import { isFolder, locate } from './locate.js';
import { Redirects, type Route } from './Redirects.js';
import type { Tree, TreeFile } from './Tree.js';

/** Netlify's functions, which only the host can run. */
const FUNCTIONS = '/.netlify/';

async function openTree(mount: Mount): Promise<Tree> {
  return isFolder(mount) ? new FolderTree(mount.path) : (await import('./JarTree.js')).JarTree.open(mount.path);
}

async function readRedirects(tree: Tree, mount: Mount): Promise<Redirects> {
  const file = tree.find('_redirects');
  const chunks: Buffer[] = [];
  if (typeof file === 'object') await tree.read(file, (chunk) => chunks.push(Buffer.from(chunk)) > 0);
  return new Redirects(new TextDecoder().decode(Buffer.concat(chunks)), mount.url);
}

/** Stands in for a missing index file at the top, so that the crawl has somewhere to start. */
function listing(tree: Tree): Buffer {
  const pages = tree.paths().filter((path) => /\.x?html?$/i.test(path) && !/(^|\/)\./.test(path));
  const hrefs = pages.sort().map((path) => path.replace(/[%?#\\"&<>:\s]/g, encodeURIComponent));
  const links = hrefs.map((href) => `<li><a href="${href}">${href}</a>\n`);
  const head = '<meta charset="utf-8">\n<meta name="generator" content="jspider">\n<title>Pages</title>';
  return Buffer.from(`<!DOCTYPE html>\n${head}\n<ul>\n${links.join('')}</ul>\n`);
}

function respond(reader: ResponseReader, status: number, headers: string[], body?: Buffer): void {
  if (reader.head(status, STATUS_CODES[status] ?? '', headers) && (!body || reader.data(body))) reader.end();
}

/** Serves a local folder or jar as a static web server would. */
export class LocalSource {
  #tree: Promise<Tree> | undefined;
  #redirects: Promise<Redirects> | undefined;

  constructor(private readonly mount: Mount) {}

  async fetch(request: FetchRequest, newReader: () => ResponseReader): Promise<FetchResult> {
    const reader = newReader();
    const path = this.#pathOf(request.url);
    try {
      this.#tree ??= openTree(this.mount);
      const tree = await this.#tree;
      const found = locate(tree, path);
      // The top is where the crawl starts, so no rule may lead away from it.
      const route = path === '' ? undefined : await this.#routeOf(tree, request.url, path, found);
      if (route) await this.#follow(tree, route, request, reader);
      else if (found === 'folder') respond(reader, 301, ['Location', request.url.replace(/\?|$/, '/$&')]);
      else if (found) await this.#send(tree, found, request, reader);
      else if (path === '') respond(reader, 200, ['Content-Type', 'text/html'], listing(tree));
      else respond(reader, 404, []);
    } catch (error) {
      const reason = because('unreadableFile', path || this.mount.path, messageOf(error));
      reader.fail(error instanceof FetchError ? error : new FetchError('connection', reason));
    }
    return reader.result;
  }

  async close(): Promise<void> {
    (await this.#tree?.catch(() => undefined))?.close();
  }

  #pathOf(url: string): string {
    return url.slice(this.mount.url.length).split(/[?#]/)[0];
  }

  async #routeOf(tree: Tree, url: string, path: string, found: ReturnType<typeof locate>): Promise<Route | undefined> {
    this.#redirects ??= readRedirects(tree, this.mount);
    const hasFile = (found === 'folder' ? locate(tree, `${path}/`) : found) !== undefined;
    // If `_redirects` cannot be read, only the addresses without a file fail.
    const redirects = await (hasFile ? this.#redirects.catch(() => undefined) : this.#redirects);
    return redirects?.routeOf(url, hasFile);
  }

  async #follow(tree: Tree, route: Route, request: FetchRequest, reader: ResponseReader): Promise<void> {
    const { status, target, shared } = route;
    if (status >= 400) return respond(reader, status, []);
    if (status >= 300) return respond(reader, status, ['Location', target.href]);
    const isElsewhere = !target.href.startsWith(this.mount.url) || target.pathname.startsWith(FUNCTIONS);
    // A page served at any number of addresses would have relative links without end, so they redirect to its own.
    if (shared || isElsewhere) return respond(reader, 302, ['Location', target.href]);
    const path = this.#pathOf(target.href);
    const found = locate(tree, path);
    const file = found === 'folder' ? locate(tree, `${path}/`) : found;
    if (typeof file === 'object') await this.#send(tree, file, request, reader);
    else respond(reader, 404, []);
  }

  async #send(tree: Tree, file: TreeFile, request: FetchRequest, reader: ResponseReader): Promise<void> {
    const etag = `"${file.size}-${file.version}"`;
    if (request.etag === etag) return respond(reader, 304, ['ETag', etag]);
    const headers = ['Content-Length', String(file.size), 'ETag', etag, 'Last-Modified', file.modified.toUTCString()];
    // A file without an extension is known by its first bytes.
    const extension = extname(file.path);
    if (extension !== '') headers.push('Content-Type', typeOf(extension) ?? 'application/octet-stream');
    if (reader.head(200, 'OK', headers) && (await tree.read(file, (chunk) => reader.data(chunk)))) reader.end();
  }
}

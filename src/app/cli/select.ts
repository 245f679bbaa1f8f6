import { buffer } from 'node:stream/consumers';
import type { CheerioAPI } from 'cheerio';
import type { Element } from 'domhandler';
import { ConfigError, messageOf } from '../../api/errors.js';
import { Document } from '../../html/links/Document.js';
import { attributeReader, resolverOf } from '../../html/select/absoluteUrl.js';
import { compileQuery, select, textOf } from '../../html/select/index.js';
import { PageTree } from '../../html/select/PageTree.js';
import { printable } from '../../model/printable.js';
import { HTML_TYPES } from '../../model/types.js';
import { routeStart } from '../../model/url/routes.js';
import type { PageTask } from '../../thinkers/protocol.js';
import { ConfigurationFactory } from '../library/ConfigurationFactory.js';
import { type FetchedPage, fetchOne } from '../library/fetchOne.js';
import { EXIT, untilInterrupted } from './exit.js';
import type { Overrides } from './options.js';
import { print, terminalLog } from './terminal.js';

export interface SelectOptions {
  attr?: string;
  json?: boolean;
  quiet?: boolean;
  render?: boolean;
  define?: Overrides;
}

/** By URL. */
type RenderedPages = Map<string, [task: PageTask, body: Uint8Array]>;

async function treeOf({ resource, body, crawl }: FetchedPage, rendered: RenderedPages): Promise<CheerioAPI> {
  let wanted = resource;
  for await (const one of crawl.resources()) if (one.depth === 0 && routeStart(one.url) >= 0) wanted = one;
  const { url, state, reason } = wanted;
  const [task, html] = rendered.get(url) ?? [];
  if (task && html) {
    const document = new Document({
      url,
      mime: task.mime,
      contentType: task.headers['content-type'],
      body: Buffer.from(html),
    });
    return new PageTree(document, task.mime, task.rendered?.tree).$;
  }
  if (!body || /^FETCH_|PARSE_ERROR/.test(state)) throw new Error(`Cannot read ${url}: ${reason ?? state}`);
  const mime = resource.mime ?? 'text/html';
  const contentType = body.responseHeaders.findLast(([name]) => name.toLowerCase() === 'content-type')?.[1];
  return new PageTree(new Document({ url, mime, contentType, body: await buffer(body.stream('decoded')) }), mime).$;
}

function describe(element: Element, $: CheerioAPI): object {
  return { tag: element.name, text: textOf(element), attributes: element.attribs, html: $.html(element) };
}

function linesOf(matches: Element[], $: CheerioAPI, { attr, json }: SelectOptions): string[] {
  if (attr === undefined) return matches.map((match) => (json ? JSON.stringify(describe(match, $)) : textOf(match)));
  const [read, resolve] = [attributeReader(attr.toLowerCase()), resolverOf($.root()[0])];
  const values = matches.flatMap((match) => read(match, resolve) ?? []);
  return json ? values.map((value) => JSON.stringify(value)) : values;
}

function fetchTree(source: string, options: SelectOptions, signal: AbortSignal): Promise<CheerioAPI> {
  const rendered: RenderedPages = new Map();
  const take = async (task: PageTask, body: Uint8Array): Promise<void> => {
    if (task.rendered) rendered.set(task.url, [task, body]);
  };
  // One page has no kind to learn from.
  const overrides = options.render ? { ...options.define, 'site.render': 'always' } : options.define;
  return fetchOne(
    source,
    ConfigurationFactory.getConfiguration(),
    { overrides, signal, sink: { types: HTML_TYPES, congested: false, take } },
    (fetched) => treeOf(fetched, rendered),
  );
}

async function printMatchesIn($: CheerioAPI, query: string, options: SelectOptions): Promise<void> {
  const matches = select($, query);
  const lines = linesOf(matches, $, options);
  await print(lines.map((line) => `${printable(line)}\n`));
  if (lines.length > 0) return;
  const message = matches.length > 0 ? `No match has the attribute ${options.attr}.` : 'Nothing matches.';
  terminalLog(options.quiet ? 'quiet' : 'normal').info(message);
  process.exitCode = EXIT.checkFailed;
}

export async function printMatches(source: string, query: string, options: SelectOptions): Promise<void> {
  try {
    compileQuery(query);
  } catch (error) {
    throw new ConfigError(messageOf(error));
  }
  await untilInterrupted(async (signal) => printMatchesIn(await fetchTree(source, options, signal), query, options));
}

import { buffer } from 'node:stream/consumers';
import type { CheerioAPI } from 'cheerio';
import type { Element } from 'domhandler';
import { ConfigError, messageOf } from '../../api/errors.js';
import { Document } from '../../html/links/Document.js';
import { attributeReader, resolverOf } from '../../html/select/absoluteUrl.js';
import { compileQuery, select, textOf } from '../../html/select/index.js';
import { PageTree } from '../../html/select/PageTree.js';
import { printable } from '../../model/printable.js';
import { ConfigurationFactory } from '../library/ConfigurationFactory.js';
import { type FetchedPage, fetchOne } from '../library/fetchOne.js';
import { abortOnSignals, EXIT } from './exit.js';
import type { Overrides } from './options.js';
import { print, terminalLog } from './terminal.js';

export interface SelectOptions {
  attr?: string;
  json?: boolean;
  quiet?: boolean;
  define?: Overrides;
}

async function treeOf({ resource, body }: FetchedPage): Promise<CheerioAPI> {
  const { url, state, reason } = resource;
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

export async function printMatches(source: string, query: string, options: SelectOptions): Promise<void> {
  try {
    compileQuery(query);
  } catch (error) {
    throw new ConfigError(messageOf(error));
  }
  const signal = abortOnSignals();
  const $ = await fetchOne(
    source,
    ConfigurationFactory.getConfiguration(),
    { overrides: options.define, signal },
    treeOf,
  );
  const matches = select($, query);
  const lines = linesOf(matches, $, options);
  await print(lines.map((line) => `${printable(line)}\n`));
  if (lines.length > 0) return;
  const message = matches.length > 0 ? `No match has the attribute ${options.attr}.` : 'Nothing matches.';
  terminalLog(options.quiet ? 'quiet' : 'normal').info(message);
  process.exitCode = EXIT.checkFailed;
}

import { existsSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ConfigError, messageOf } from '../../api/errors.js';
import { type GetOptions, type PageContent, PageError, type PageFormat } from '../../api/get.js';
import { SharedEngine } from '../library/SharedEngine.js';
import { EXIT, untilInterrupted } from './exit.js';
import type { Overrides } from './options.js';
import { print, terminalLog } from './terminal.js';

export interface GetFlags {
  format: Exclude<PageFormat, 'images'> | 'json';
  screenshot?: string;
  config?: string;
  render?: boolean;
  as?: string;
  quiet?: boolean;
  define: Overrides;
}

/** Such a word is far more likely a mistyped file than a host. */
const FILE_NAME = /^[^/]*\.(pdf|docx?|xlsx?|pptx?|epub|txt|markdown|json|xml|csv)$/i;

function check(sources: string[], { screenshot }: GetFlags): void {
  const missing = sources.find((source) => FILE_NAME.test(source) && !existsSync(source));
  if (missing) throw new ConfigError(`There is no file ${missing}.`);
  if (sources.includes('-') && sources.length > 1) throw new ConfigError('Standard input (-) is read alone.');
  if (screenshot === undefined) return;
  if (sources.length > 1 || sources[0] === '-')
    throw new ConfigError('--screenshot takes one page. Give one URL or file.');
  const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
  if (screenshot === '-' || isFolder(screenshot) || !isFolder(dirname(screenshot))) {
    throw new ConfigError(`--screenshot needs a file in a folder that exists, and ${screenshot} is none.`);
  }
}

function textOf({ actions: _, ...page }: PageContent, format: GetFlags['format'], isOneOfMany: boolean): string {
  if (format === 'json') return `${JSON.stringify(page)}\n`;
  if (format === 'links') return page.links?.map((link) => `${link}\n`).join('') ?? '';
  const text = page[format] ? `${page[format].trimEnd()}\n` : '';
  if (!isOneOfMany) return text;
  return `${format === 'text' ? `==> ${page.url} <==` : `<!-- ${page.url.replaceAll('--', '-%2D')} -->`}\n\n${text}\n`;
}

function saveScreenshot({ url, actions }: PageContent, file: string): void {
  const picture = actions?.screenshots.at(-1);
  if (!picture) throw new PageError(url, 'it is a document, and a browser takes screenshots only of pages', 'parse');
  writeFileSync(file, picture.slice(picture.indexOf(',') + 1), 'base64');
}

async function* fromStandardInput(
  engine: SharedEngine,
  { formats, signal, as }: GetOptions,
): AsyncIterable<PageContent> {
  const bytes = await buffer(process.stdin);
  if (bytes.length === 0) throw new ConfigError('Standard input is empty.');
  yield await engine.parse({ bytes, name: '-' }, { formats, signal, as });
}

async function printEach(sources: string[], flags: GetFlags, signal: AbortSignal): Promise<void> {
  const { format, screenshot, define, as } = flags;
  const log = terminalLog(flags.quiet ? 'quiet' : 'normal');
  const picture = { type: 'screenshot', fullPage: true, quality: /\.jpe?g$/i.test(screenshot ?? '') ? 90 : undefined };
  const engine = await SharedEngine.open({ configuration: flags.config, overrides: define, log }, true);
  const options: GetOptions = {
    formats: [format === 'json' ? 'links' : format],
    render: flags.render,
    as,
    log,
    signal,
    actions: screenshot === undefined ? undefined : [...JSON.parse(define['site.render.actions'] ?? '[]'), picture],
  };
  try {
    for await (const result of sources[0] === '-'
      ? fromStandardInput(engine, options)
      : engine.getEach(sources, options)) {
      signal.throwIfAborted();
      if (result instanceof ConfigError) throw result;
      if (result instanceof Error) {
        log.error(messageOf(result));
        process.exitCode = EXIT.unfinished;
        continue;
      }
      if (screenshot !== undefined) saveScreenshot(result, screenshot);
      if (result.markdown === '' && format !== 'links') log.warn(`${result.url} has no text.`);
      await print([textOf(result, format, sources.length > 1)]);
    }
  } finally {
    await engine.close();
  }
}

/** Prints each page that can be had, and names each that cannot. */
export function printPages(sources: string[], flags: GetFlags): Promise<void> {
  check(sources, flags);
  return untilInterrupted((signal) => printEach(sources, flags, signal));
}

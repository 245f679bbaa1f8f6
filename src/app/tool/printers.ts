import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { printable } from '../../model/printable.js';
import { addressesIn } from '../../model/url/addressesIn.js';
import { print } from '../cli/terminal.js';
import { type Tool, type ToolOptions, type ToolResponse, withResponse } from './withResponse.js';

function printLines(lines: Iterable<string>): Promise<void> {
  return print([[...lines].map((line) => `${printable(line)}\n`).join('')]);
}

function headerLines({ body }: ToolResponse): string[] {
  return body.responseHeaders.map(([name, value]) => `${name}: ${value}`);
}

function infoLines(response: ToolResponse): string[] {
  const { resource, hops, body } = response;
  return [
    `URL: ${resource.url}`,
    ...hops.map(({ url, status }) => `Redirected from: ${url} (${status})`),
    `Status: ${body.status} ${body.statusText}`.trimEnd(),
    `Type: ${resource.mime ?? 'unknown'}`,
    `Size: ${resource.size === null ? 'unknown' : `${resource.size} bytes`}`,
    `Time: ${resource.timeMs} ms`,
    'Headers:',
    ...headerLines(response).map((line) => `  ${line}`),
  ];
}

/** A pipe or file gets the exact bytes, and a terminal no control characters. */
function printBody({ body, signal }: ToolResponse): Promise<void> {
  const bytes = Readable.from(body.stream('decoded'), { objectMode: false, signal });
  return process.stdout.isTTY ? print(bytes.setEncoding('utf8')) : pipeline(bytes, process.stdout, { end: false });
}

async function targetsOf({ crawl, resource }: ToolResponse): Promise<string[]> {
  if (resource.state === 'PARSE_ERROR' || resource.state === 'PARSE_IGNORED') {
    throw new Error(`${resource.url} was not read for links: ${resource.reason}`);
  }
  const targets = new Set<string>();
  for await (const { from, to } of crawl.links()) if (from === resource.url) targets.add(to);
  return [...targets];
}

const TOOLS = {
  headers: { showsErrors: true, use: (response): Promise<void> => printLines(headerLines(response)) },
  info: { showsErrors: true, use: (response): Promise<void> => printLines(infoLines(response)) },
  fetch: { use: printBody },
  findlinks: {
    use: async (response): Promise<void> =>
      printLines((await targetsOf(response)).filter((url) => !url.startsWith('mailto:'))),
  },
  email: {
    use: async (response): Promise<void> => printLines(new Set((await targetsOf(response)).flatMap(addressesIn))),
  },
} satisfies Record<string, Tool>;

export function printWith(name: keyof typeof TOOLS, url: string, options: ToolOptions): Promise<void> {
  return withResponse(url, options, TOOLS[name]);
}

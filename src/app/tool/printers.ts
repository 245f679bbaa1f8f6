import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { printable } from '../../model/printable.js';
import { addressesIn } from '../../model/url/addressesIn.js';
import { print } from '../cli/terminal.js';
import { type Answer, type Tool, type ToolOptions, withAnswer } from './withAnswer.js';

function printLines(lines: Iterable<string>): Promise<void> {
  return print([[...lines].map((line) => `${printable(line)}\n`).join('')]);
}

function headerLines({ body }: Answer): string[] {
  return body.responseHeaders.map(([name, value]) => `${name}: ${value}`);
}

function infoLines(answer: Answer): string[] {
  const { resource, hops, body } = answer;
  return [
    `URL: ${resource.url}`,
    ...hops.map(({ url, status }) => `Redirected from: ${url} (${status})`),
    `Status: ${body.status} ${body.statusText}`.trimEnd(),
    `Type: ${resource.mime ?? 'unknown'}`,
    `Size: ${resource.size === null ? 'unknown' : `${resource.size} bytes`}`,
    `Time: ${resource.timeMs} ms`,
    'Headers:',
    ...headerLines(answer).map((line) => `  ${line}`),
  ];
}

/** A pipe or file gets the very bytes, and a terminal no control characters. */
function printBody({ body, signal }: Answer): Promise<void> {
  const bytes = Readable.from(body.stream('decoded'), { objectMode: false, signal });
  return process.stdout.isTTY ? print(bytes.setEncoding('utf8')) : pipeline(bytes, process.stdout, { end: false });
}

async function targetsOf({ crawl, resource }: Answer): Promise<string[]> {
  if (resource.state === 'PARSE_ERROR' || resource.state === 'PARSE_IGNORED') {
    throw new Error(`${resource.url} was not read for links: ${resource.reason}`);
  }
  const targets = new Set<string>();
  for await (const { from, to } of crawl.links()) if (from === resource.url) targets.add(to);
  return [...targets];
}

const TOOLS = {
  headers: { showsErrors: true, use: (answer): Promise<void> => printLines(headerLines(answer)) },
  info: { showsErrors: true, use: (answer): Promise<void> => printLines(infoLines(answer)) },
  fetch: { use: printBody },
  findlinks: {
    use: async (answer): Promise<void> =>
      printLines((await targetsOf(answer)).filter((url) => !url.startsWith('mailto:'))),
  },
  email: { use: async (answer): Promise<void> => printLines(new Set((await targetsOf(answer)).flatMap(addressesIn))) },
} satisfies Record<string, Tool>;

export function printWith(name: keyof typeof TOOLS, url: string, options: ToolOptions): Promise<void> {
  return withAnswer(url, options, TOOLS[name]);
}

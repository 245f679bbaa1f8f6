import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { ConfigError, printable } from '../../src/index.js';
import { withoutEscapes } from './spelling.js';

/** A finding as a baseline knows it. */
export interface Entry {
  /** A verdict, or the name of a check. */
  kind: string;
  url: string;
  /** What on that page the finding is about. */
  target?: string | null;
}

/** The kinds of finding that one plugin's baseline holds. */
export interface BaselineKinds {
  /** The field of its records that names the kind. */
  field: string;
  names: readonly string[];
  /** How an error describes a line. */
  expected: string;
}

/** Stands between a URL and its target. A URL has `>` escaped. */
const ARROW = ' -> ';

/** The base site's URLs lose their origin, so that one baseline serves a preview on any host and port. */
function shortUrl(url: string, origin: string): string {
  return printable(url.startsWith(`${origin}/`) ? url.slice(origin.length) : url).trim();
}

export function absoluteUrl(url: string, baseUrl: string): string {
  const absolute = url.startsWith('/') ? new URL(baseUrl).origin + url : url;
  return URL.parse(absolute)?.href ?? url;
}

/** The same for each way of typing a URL: with accents or escapes, a host in capitals, no slash after the host. */
export function keyOf(url: string, baseUrl: string): string {
  return withoutEscapes(absoluteUrl(printable(url).trim(), baseUrl));
}

export function* baselineLines(entries: Iterable<Entry>, baseUrl: string, plugin: string): Iterable<string> {
  const { origin } = new URL(baseUrl);
  yield `# Known findings, one a line. Name a copy of this file in plugin.${plugin}.baseline.\n`;
  for (const { kind, url, target } of entries) {
    yield `${kind} ${shortUrl(url, origin)}${target ? ARROW + shortUrl(target, origin) : ''}\n`;
  }
}

function parseBaseline(text: string, file: string, { field, names, expected }: BaselineKinds): Entry[] {
  const entryOf = (record: Record<string, unknown> | null, where: string): Entry => {
    const { [field]: kind, url, target } = record ?? {};
    if (typeof kind !== 'string' || !names.includes(kind) || typeof url !== 'string')
      throw new ConfigError(`${where}: expected ${expected}.`);
    return { kind, url, target: typeof target === 'string' ? target : null };
  };
  if (/^\s*\[/.test(text)) {
    const records: Record<string, unknown>[] = JSON.parse(text);
    return records.map((record, index) => entryOf(record, `${file}, finding ${index + 1}`));
  }
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    if (/^\s*(#|$)/.test(line)) return [];
    const [, word, rest] = /^(\S+)\s+(.*)$/.exec(line.trim()) ?? [];
    const [url, ...target] = rest?.split(ARROW) ?? [];
    const record = /^\s*\{/.test(line)
      ? JSON.parse(line)
      : { [field]: word?.toLowerCase(), url, target: target.join(ARROW) || null };
    return entryOf(record, `${file}:${index + 1}`);
  });
}

/** Windows saves text as UTF-16 or in its own code page too. */
function decoded(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  return isUtf8(bytes) ? new TextDecoder().decode(bytes) : bytes.toString('latin1');
}

/** Takes a run's baseline.txt, or findings as JSON or JSON Lines. */
export function readEntries(file: string, kinds: BaselineKinds): Entry[] {
  try {
    return parseBaseline(decoded(readFileSync(file)), file, kinds);
  } catch (error) {
    if (error instanceof ConfigError) throw error;
    throw new ConfigError(`The baseline ${file} cannot be read: ${(error as Error).message}`);
  }
}

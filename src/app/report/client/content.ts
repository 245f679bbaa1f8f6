import { type PackedData, type PageFacts, RESOURCE, type ReportData } from './data.js';
import { findAll } from './dom.js';
import { toneOf } from './format.js';

export const data: ReportData = JSON.parse(findAll('#data')[0].textContent);

let indexes: Map<string, number> | undefined;

export function isRequested(index: number): boolean {
  return toneOf(data.resources[index][RESOURCE.status]) !== 'plain';
}

/** The first resource at a URL, whatever its fragment. */
export function indexOf(url: string): number | undefined {
  if (!indexes) {
    indexes = new Map();
    for (let index = data.resources.length - 1; index >= 0; index--)
      indexes.set(data.resources[index][RESOURCE.url], index);
  }
  return indexes.get(url) ?? indexes.get(url.split('#', 1)[0]);
}

const unpacked = new Map<string, Promise<Uint8Array>>();

async function inflate(base64: string): Promise<Uint8Array> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function unpack(name: keyof PackedData): Promise<Uint8Array> {
  const bytes = unpacked.get(name) ?? inflate(findAll(`#packed-${name}`)[0].textContent);
  unpacked.set(name, bytes);
  return bytes;
}

let facts: Record<number, PageFacts> | undefined;

export async function factsAt(index: number): Promise<PageFacts | undefined> {
  facts ??= JSON.parse(new TextDecoder().decode(await unpack('facts')));
  return facts?.[index];
}

/** Calls `visit` with each number of each list. A pass is quick enough to need no index. */
export async function eachPacked(
  name: 'links' | 'findingPages',
  visit: (list: number, value: number) => void,
): Promise<void> {
  const bytes = await unpack(name);
  let at = 0;
  const next = (): number => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = bytes[at++];
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  };
  for (let list = 0; at < bytes.length; list++) {
    for (let left = next(), value = 0; left > 0; left--) {
      value += next();
      visit(list, value);
    }
  }
}

// What crosses threads for each URL goes as a list of values: a clone of objects spends most of its time on their keys.
import type { Payload } from '../fetching.js';

export type Packed = unknown[];

/** The compiler sees to it that no key of `T` is forgotten. */
export function whole<T>(fields: Record<keyof T, unknown>): T {
  return fields as T;
}

/** Names and values alternate. A header that is repeated stands there repeatedly. */
export function packHeaders(headers: Record<string, string | string[] | undefined>): string[] {
  const texts: string[] = [];
  for (const name in headers) {
    const value = headers[name];
    if (typeof value === 'string') texts.push(name, value);
    else value?.forEach((repeat) => void texts.push(name, repeat));
  }
  return texts;
}

export function unpackHeaders(packed: unknown): Record<string, string> {
  const texts = packed as string[];
  const headers: Record<string, string> = {};
  for (let at = 0; at < texts.length; at += 2) headers[texts[at]] = texts[at + 1];
  return headers;
}

export function packPayload(payload: Payload | undefined): unknown {
  return payload && 'memory' in payload ? [payload.memory, payload.start, payload.length] : payload;
}

export function unpackPayload(packed: unknown): Payload | undefined {
  return Array.isArray(packed) ? { memory: packed[0], start: packed[1], length: packed[2] } : (packed as Payload);
}

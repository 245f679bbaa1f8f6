// Any plugin may emit into a collection that the report reads, so no field is taken for granted.

import type { PluginRecord } from '../../../api/records.js';
import type { Place } from '../client/data.js';

export const asText = (value: unknown): string => (typeof value === 'string' ? value : '');

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function asPlace(value: unknown): Place {
  const { url, line, text, file } = (value ?? {}) as PluginRecord;
  const place: Place = [asText(url), Number(line) || null, asText(text)];
  if (asText(file)) place.push(asText(file));
  return place;
}

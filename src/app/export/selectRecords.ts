import { ConfigError } from '../../api/errors.js';
import { suggest } from '../../config/closest.js';

type Source = () => AsyncIterable<object>;

export interface Selection {
  /** The fields to print, in order. The default is all. */
  fields?: string[];
  where?: [field: string, value: string][];
}

function fieldOf(record: object, name: string): unknown {
  return Object.hasOwn(record, name) ? (record as Record<string, unknown>)[name] : undefined;
}

/** As in `4xx` or `30x`. */
const STATUS_CLASS = /^[1-5][\dx]x$/i;

/** A list matches by any of its entries. */
function equals(value: unknown, text: string): boolean {
  if (value === null || value === undefined) return text === '' || text === 'null';
  if (typeof value === 'string') return value === text;
  if (typeof value === 'number' && STATUS_CLASS.test(text))
    return new RegExp(`^${text.replace(/x/gi, '\\d')}$`).test(String(value));
  if (typeof value === 'number') return text.trim() !== '' && value === Number(text);
  return JSON.stringify(value) === text || (Array.isArray(value) && value.some((entry) => equals(entry, text)));
}

/** Reads only until each name has been met: the records of one collection may differ in their fields. */
async function checkNames(source: Source, names: string[]): Promise<void> {
  const known = new Set<string>();
  for await (const record of source()) {
    for (const name of Object.keys(record)) known.add(name);
    if (names.every((name) => known.has(name))) return;
  }
  const unknown = names.find((name) => !known.has(name));
  if (unknown === undefined || known.size === 0) return;
  throw new ConfigError(`No record has the field "${unknown}". ${suggest(unknown, [...known])}`);
}

/** A record must match for each field of `where`, by any of the values given for that field. */
export async function selectRecords(source: Source, { fields, where = [] }: Selection): Promise<Source> {
  if (!fields && where.length === 0) return source;
  await checkNames(source, [...(fields ?? []), ...where.map(([field]) => field)]);
  const matches = (record: object): boolean =>
    where.every(([field]) => where.some(([other, text]) => other === field && equals(fieldOf(record, field), text)));
  return async function* selected(): AsyncIterable<object> {
    for await (const record of source()) {
      if (!matches(record)) continue;
      yield fields ? Object.fromEntries(fields.map((name) => [name, fieldOf(record, name) ?? null])) : record;
    }
  };
}

import type { Format, SchemaObj } from 'convict';
import type { SettingSchema } from '../api/schema.js';
import { compileQuery } from '../html/select/index.js';
import { compilePattern } from '../model/pattern.js';
import { suggest } from './closest.js';

/** Throws an error that says how to mend the value. */
export type Constraint<T> = (value: T, schema: Partial<Pick<SettingSchema, 'default'>>) => void;

export interface Schema extends SettingSchema {
  /** What a value must meet beyond its format. */
  constraint?: Constraint<never>;
}

export function demand(met: boolean, advice: string): void {
  if (!met) throw new Error(advice);
}

export function between(least: number, most: number = Number.MAX_SAFE_INTEGER): Constraint<number> {
  return (value): void => {
    demand(value >= least, `it must be at least ${least}`);
    demand(value <= most, `it must be at most ${most}`);
  };
}

function oneOf(choices: unknown[]): Constraint<unknown> {
  return (value): void => {
    if (choices.includes(value)) return;
    throw new Error(`it is not one of the choices. ${suggest(String(value), choices.map(String))}`);
  };
}

function itemsOf(text: string, separator: RegExp): string[] {
  return text
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** convict's own readings are too loose: to it, `no` is true and `10s` is 10. Text that is no value stays text here. */
const FORMATS: Record<string, Format> = {
  string: {},
  path: {},
  boolean: {
    coerce: (text) => (/^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : text),
    validate: (value) => demand(typeof value === 'boolean', 'write true or false'),
  },
  int: {
    coerce: (text) => (/^[+-]?\d+$/.test(text) ? Number(text) : text),
    validate(value): void {
      demand(typeof value === 'number', 'write a whole number, with no unit or separator');
      demand(Number.isSafeInteger(value), 'that number is too large');
    },
  },
  number: {
    coerce: (text) => (/^[+-]?(\d+(\.\d*)?|\.\d+)$/.test(text) ? Number(text) : text),
    validate: (value) => demand(typeof value === 'number', 'write a number, such as 2 or 0.5'),
  },
  list: { coerce: (text) => itemsOf(text, /,/) },
  regex: { validate: (text) => compilePattern(text) },
  regexes: {
    // A comma in braces, as in `\d{1,3}`, belongs to its pattern.
    coerce: (text) => itemsOf(text, /\s|,(?!\d*\})/),
    validate: (patterns: string[]) => patterns.map((pattern) => compilePattern(pattern)),
  },
  selector: { validate: (text) => compileQuery(text) },
};

/** convict has one table of formats for the whole process, which the program that embeds us may use too. */
const PREFIX = 'jspider-';

/** For `convict.addFormats`. Users have no types of convict, so this is @internal. */
export const CONVICT_FORMATS: Record<string, Format> = Object.fromEntries(
  Object.entries(FORMATS).map(([name, { coerce, validate }]) => [
    PREFIX + name,
    {
      coerce,
      validate(value: unknown, schema: SchemaObj): void {
        // convict validates every key each time. A default needs no check, and the other settings have had theirs.
        if (!schema.isDue()) return;
        validate?.(value, schema);
        schema.constraint?.(value, schema);
      },
    },
  ]),
);

/** What stands in for the formats that convict has itself. */
const STRICTER = new Map<unknown, Pick<Schema, 'format' | 'constraint'>>([
  ['String', { format: 'string' }],
  ['Boolean', { format: 'boolean' }],
  ['Number', { format: 'number' }],
  ['Array', { format: 'list' }],
  ['array', { format: 'list' }],
  ['nat', { format: 'int', constraint: between(0) }],
  ['port', { format: 'int', constraint: between(0, 65_535) }],
]);

const BUILT_INS: unknown[] = [String, Boolean, Number, Array, Object, RegExp];

/** A format that is a function, or is left out, reads text as the type of its default. */
function formatLike(fallback: unknown): string {
  if (Array.isArray(fallback)) return 'list';
  return typeof fallback === 'number' || typeof fallback === 'boolean' ? typeof fallback : 'string';
}

/** The schema with a name for its format, whichever of convict's ways it was written in. */
export function withNamedFormat(schema: Schema): Schema & { format: string } {
  const format = BUILT_INS.includes(schema.format) ? (schema.format as () => unknown).name : schema.format;
  if (typeof format === 'string') return { ...schema, format, ...STRICTER.get(format) } as Schema & { format: string };
  if (Array.isArray(format)) return { ...schema, format: 'string', constraint: oneOf(format) };
  return { ...schema, format: formatLike(schema.default), constraint: format as Constraint<unknown> | undefined };
}

/** The name under which convict knows a format. */
export function convictName(format: string): string {
  return Object.hasOwn(FORMATS, format) ? PREFIX + format : format;
}

import type { ConfigSchema, SettingSchema, UntypedConfig } from '../api/schema.js';
import { closest } from './closest.js';
import { problem } from './setting.js';
import type { ComponentSpec, Setting } from './settings.js';
import { Table } from './Table.js';

const ANY = '*';
const MOST_LISTED = 12;

type Node = SettingSchema | ConfigSchema;

/** As in convict, a bare value stands for a setting with that default. */
function normal(node: unknown): Node {
  const nested = typeof node === 'object' && node !== null && !Array.isArray(node);
  return nested ? (node as Node) : { format: undefined, default: node };
}

function isSetting(node: Node): node is SettingSchema {
  const { format } = node;
  if (typeof format === 'string' || typeof format === 'function' || Array.isArray(format)) return true;
  return (
    'default' in node && (typeof node.default !== 'object' || node.default === null || Array.isArray(node.default))
  );
}

/** Each setting of a schema, by its dotted name. */
export function settingsIn(schema: ConfigSchema, prefix: string = ''): [name: string, schema: SettingSchema][] {
  return Object.entries(schema).flatMap(([name, child]) => {
    const node = normal(child);
    return isSetting(node) ? [[prefix + name, node]] : settingsIn(node, `${prefix}${name}.`);
  });
}

/** The entry of the schema that a dotted name means. A name that is spelled out wins over `*`. */
function entryOf(schema: ConfigSchema, name: string): [pattern: string, schema: SettingSchema] | undefined {
  const words = name.split('.');
  const [best] = settingsIn(schema)
    .filter(([pattern]) => filledIn(pattern, words) === name && !words.includes(''))
    .sort(([a], [b]) => Number(a.includes(ANY)) - Number(b.includes(ANY)));
  return best;
}

export function schemaOf(schema: ConfigSchema, name: string): SettingSchema | undefined {
  return entryOf(schema, name)?.[1];
}

function filledIn(pattern: string, words: string[]): string {
  return pattern
    .split('.')
    .map((word, index) => (word === ANY ? (words[index] ?? '<name>') : word))
    .join('.');
}

/** The setting that a name means if it only lacks the word before a `*`, as `price.select` lacks `field`. */
function withMissingGroup(schema: ConfigSchema, patterns: string[], name: string): string | undefined {
  return patterns
    .map((pattern) => pattern.split('.'))
    .filter((words) => words.indexOf(ANY) > 0)
    .map((words) =>
      name
        .split('.')
        .toSpliced(words.indexOf(ANY) - 1, 0, words[words.indexOf(ANY) - 1])
        .join('.'),
    )
    .find((candidate) => schemaOf(schema, candidate));
}

function unknownSetting(schema: ConfigSchema, name: string, setting: Setting, owner: string): Error {
  const patterns = settingsIn(schema).map(([pattern]) => pattern);
  const names = patterns.map((pattern) => filledIn(pattern, name.split('.')));
  const typed = name.replace(/^config\./, '');
  const startsSome = names.some((other) => other.startsWith(`${typed}.`));
  const likely = (startsSome ? undefined : withMissingGroup(schema, patterns, typed)) ?? closest(typed, names);
  const start = `${setting.key} is not a setting of ${owner}`;
  if (likely)
    return problem(setting, `${start}. Did you mean ${setting.key.slice(0, -name.length || undefined)}${likely}?`);
  if (names.length === 0) return problem(setting, `${start}, which has none.`);
  const listed = patterns.slice(0, MOST_LISTED).join(', ').replaceAll(ANY, '<name>');
  return problem(setting, `${start}. It has: ${listed}${patterns.length > MOST_LISTED ? ', …' : '.'}`);
}

/** The names that a pattern stands for: itself, or one for each name that the user put in place of `*`. */
function instances(pattern: string, given: string[]): string[] {
  const words = pattern.split('.');
  const fixed = words.slice(0, words.lastIndexOf(ANY) + 1).join('.');
  if (fixed === '') return [pattern];
  const names = given.filter((name) => `${name}.`.startsWith(`${filledIn(fixed, name.split('.'))}.`));
  return names.map((name) => filledIn(pattern, name.split('.')));
}

/** Makes the groups along `path`, as own properties even for a name such as `__proto__`. */
function groupAt(config: UntypedConfig, path: string[]): UntypedConfig {
  return path.reduce((group, word) => (Object.hasOwn(group, word) ? group[word] : define(group, word, {})), config);
}

function define<T>(group: UntypedConfig, name: string, value: T): T {
  Object.defineProperty(group, name, { value, enumerable: true, writable: true, configurable: true });
  return value;
}

/** A component's settings as nested plain data. Names that match `*` keep the order in which they were given. */
export function readConfig(schema: ConfigSchema, { className, settings }: ComponentSpec, owner: string): UntypedConfig {
  const given = [...settings].map(([name, setting]) => {
    const [pattern] = entryOf(schema, name) ?? [];
    if (pattern === undefined) throw unknownSetting(schema, name, setting, owner);
    return { name, pattern, setting };
  });
  const table = new Table(Object.fromEntries(settingsIn(schema)));
  const values = new Map(given.map(({ name, pattern, setting }) => [name, table.read(pattern, setting)]));
  const config: UntypedConfig = {};
  for (const [pattern] of settingsIn(schema)) {
    const words = pattern.split('.');
    if (words.includes(ANY)) groupAt(config, words.slice(0, words.indexOf(ANY)));
    for (const name of instances(pattern, [...settings.keys()])) {
      const [entry, rule] = entryOf(schema, name) as [string, SettingSchema];
      const setting = settings.get(name);
      const value = setting ? values.get(name) : table.read(entry, undefined);
      if (rule.required && (value === null || value === '')) {
        throw problem(setting ?? className, `${owner} needs the setting ${name}.${rule.doc ? ` ${rule.doc}` : ''}`);
      }
      const path = name.split('.');
      define(groupAt(config, path.slice(0, -1)), path.at(-1) as string, value);
    }
  }
  return config;
}

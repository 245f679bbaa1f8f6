import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type Convict from 'convict';
import { messageOf } from '../api/errors.js';
import { CONVICT_FORMATS, convictName, type Schema, withNamedFormat } from './formats.js';
import { problem, quoted } from './setting.js';
import type { Setting } from './settings.js';

const MAY_BE_EMPTY = ['string', 'list', 'regexes', 'RegExp'];
const NEED_BACKSLASHES = ['regex', 'regexes', 'selector', 'path'];

type Tree = Record<string, unknown>;
type Keyed = [key: string, setting: Setting];

/** convict loads on first use: thinker threads reach this file through the public API, and read no configuration. */
function createConfig(schema: Tree): Convict.Config<Tree> {
  const convict: typeof Convict = createRequire(import.meta.url)('convict');
  convict.addFormats(CONVICT_FORMATS);
  return convict(schema as Convict.Schema<Tree>, { args: [], env: {} });
}

/** A key's name in convict, which holds neither a word such as `default` nor a key that is also another's parent. */
function pathOf(key: string, keys: string[]): string {
  const words = key.split('.').map((word) => (word === 'default' || word in Object.prototype ? `(${word})` : word));
  return [...words, ...(keys.some((other) => other.startsWith(`${key}.`)) ? ['(value)'] : [])].join('.');
}

function meansDefault({ value }: Setting, schema: Schema): boolean {
  return value === '' && (schema.default === null || schema.default === '');
}

/** What convict is to read: the text as its property file means it, or null for the default. */
function inputOf(setting: Setting, schema: Schema): unknown {
  const { value, folder, lostEscape } = setting;
  const { format } = withNamedFormat(schema);
  if (lostEscape && NEED_BACKSLASHES.includes(format)) {
    throw new Error(`a property file drops the backslash of ${lostEscape}. Write \\${lostEscape}`);
  }
  if (meansDefault(setting, schema)) return null;
  if (value === '' && !MAY_BE_EMPTY.includes(format)) throw new Error('give a value, or remove the key');
  if (format === 'path') return resolve(folder, value);
  const choices: unknown[] = Array.isArray(schema.format) ? schema.format : [];
  const choice = choices.findIndex((word) => String(word).toLowerCase() === value.toLowerCase());
  return choice < 0 ? value : choices[choice];
}

function refusal(setting: Setting, { sensitive }: Schema, reason: string): Error {
  const secret = sensitive || setting.written?.includes('${env:');
  const advice = secret ? reason.replaceAll(setting.value || '\0', '…') : reason;
  const shown = sensitive ? 'not valid' : quoted(setting);
  return problem(setting, `${setting.key} is ${shown}: ${advice}${/[.?^]$/.test(advice) ? '' : '.'}`);
}

/**
 * The keys of one kind of file, or of one component, with their formats and defaults, in one convict instance.
 * A wrong value throws a ConfigError that says where it stands, and the fix.
 */
export class Table {
  readonly #config: Convict.Config<Tree>;
  readonly #paths = new Map<string, string>();
  /** A file is a layer of many sites, and is checked once. */
  readonly #valid = new WeakSet<Setting>();
  #checking: string | undefined;

  constructor(private readonly schemas: Record<string, Schema>) {
    const keys = Object.keys(schemas);
    const tree: Tree = {};
    for (const key of keys) {
      const path = pathOf(key, keys);
      const words = path.split('.');
      let group = tree;
      for (const word of words.slice(0, -1)) {
        group[word] ??= {};
        group = group[word] as Tree;
      }
      group[words.at(-1) as string] = this.#property(key);
      this.#paths.set(key, path);
    }
    this.#config = createConfig(tree);
  }

  /** Applies the settings in order over the defaults, and returns the value of every key. */
  load(settings: Keyed[]): Map<string, unknown> {
    return this.#with(settings, () => new Map([...this.#paths].map(([key, path]) => [key, this.#config.get(path)])));
  }

  /** The value of one setting. `key` may be a pattern that stands for many, such as `field.*.select`. */
  read(key: string, setting: Setting | undefined): unknown {
    const path = this.#pathOf(key);
    if (!setting || meansDefault(setting, this.schemas[key])) return this.#config.default(path);
    return this.#with([[key, setting]], () => this.#config.get(path));
  }

  #with<T>(settings: Keyed[], read: () => T): T {
    try {
      for (const [key, setting] of settings) this.#set(key, setting);
      return read();
    } finally {
      for (const [key] of settings) this.#config.reset(this.#pathOf(key));
    }
  }

  #pathOf(key: string): string {
    return this.#paths.get(key) as string;
  }

  #property(key: string): Convict.SchemaObj {
    const { format, constraint, default: fallback = null } = withNamedFormat(this.schemas[key]);
    const isDue = (): boolean => this.#checking === key;
    // As `sensitive`, a value stays out of convict's message.
    return { format: convictName(format), default: fallback, nullable: true, sensitive: true, constraint, isDue };
  }

  /** Validates at once, so that a fault is known to be this setting's, even if a later layer replaces it. */
  #set(key: string, setting: Setting): void {
    const [path, schema] = [this.#pathOf(key), this.schemas[key]];
    try {
      this.#checking = key;
      this.#config.set(path, inputOf(setting, schema));
      if (!this.#valid.has(setting)) this.#config.validate({ allowed: 'strict' });
    } catch (error) {
      throw refusal(setting, schema, messageOf(error).replace(`${path}: `, ''));
    }
    this.#valid.add(setting);
    if (meansDefault(setting, schema)) this.#config.reset(path);
  }
}

/** Whether the format is one of jspider's, or one that convict has or has been given. */
export function isKnownFormat(schema: Schema): boolean {
  const { format } = withNamedFormat(schema);
  try {
    return convictName(format) !== format || Boolean(createConfig({ setting: { format, default: null } }));
  } catch {
    return false;
  }
}

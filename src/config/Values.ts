import { closest } from './closest.js';
import { KEYS_BY_FILE, type Keys } from './schema.js';
import { type Layer, problem } from './setting.js';
import type { Setting } from './settings.js';
import { Table } from './Table.js';

const NUMBER = /\.\d+\./;

/** The entry of `keys` that a key falls under, with its number folded into `N` and its free name into `*`. */
export function entryFor(keys: Keys, key: string): string | undefined {
  if (/\.(spider|parser|plugin)\.N\./.test(key)) return undefined;
  const numbered = key.replace(NUMBER, '.N.');
  return [numbered, numbered.replace(/\.(config|header|field)\..+/, '.$1.*')].find((form) => Object.hasOwn(keys, form));
}

/** Says in which file the key belongs, or which key was likely meant. */
export function unknownKey(setting: Setting, keys: Keys): Error {
  const { key } = setting;
  const [home] = Object.entries(KEYS_BY_FILE).find(([, others]) => entryFor(others, key)) ?? [];
  if (home) return problem(setting, `${key} belongs in ${home}.`);
  const words = key.split('.');
  const spelled = (table: Keys): string[] =>
    Object.keys(table).map((name) =>
      name
        .replace('.N.', NUMBER.exec(key)?.[0] ?? '.1.')
        .replace('*', () => words.slice(name.split('.').length - 1).join('.') || '<name>'),
    );
  const likely = closest(key, spelled(keys)) ?? closest(key, Object.values(KEYS_BY_FILE).flatMap(spelled));
  return problem(setting, `unknown key ${key}. ${likely ? `Did you mean ${likely}?` : 'See docs/configuration.md.'}`);
}

const tables = new WeakMap<Keys, Table>();

export function tableOf(keys: Keys): Table {
  const table = tables.get(keys) ?? new Table(keys);
  tables.set(keys, table);
  return table;
}

/** The checked values of one kind of file. Later layers win. */
export class Values<Known extends Keys> {
  readonly #table: Table;
  readonly #settings: Map<string, Setting>;
  readonly #values: Map<string, unknown>;

  constructor(
    private readonly keys: Known,
    layers: Layer[],
  ) {
    const given = layers.flat().map((setting): [string, Setting] => {
      const entry = entryFor(keys, setting.key);
      if (!entry) throw unknownKey(setting, keys);
      return [entry, setting];
    });
    this.#table = tableOf(keys);
    this.#values = this.#table.load(given.filter(([entry]) => !keys[entry].checkedOnUse));
    this.#settings = new Map(given.map(([, setting]) => [setting.key, setting]));
  }

  get<Name extends keyof Known & string>(key: Name): Known[Name]['default'] {
    return this.keys[key].checkedOnUse ? this.#table.read(key, this.setting(key)) : this.#values.get(key);
  }

  /** Where the value comes from, unless it is the default. An empty value stands for the default. */
  setting(key: keyof Known & string): Setting | undefined {
    const setting = this.#settings.get(key);
    return setting?.value ? setting : undefined;
  }
}

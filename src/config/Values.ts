import type { SettingSchema } from '../api/schema.js';
import { closest } from './closest.js';
import { readValue } from './formats.js';
import { KEYS_BY_FILE, type Keys } from './schema.js';
import { type Layer, problem } from './setting.js';
import type { Setting } from './settings.js';

const NUMBER = /\.\d+\./;

export function schemaFor(keys: Keys, key: string): SettingSchema | undefined {
  if (/\.(spider|parser|plugin)\.N\./.test(key)) return undefined;
  const numbered = key.replace(NUMBER, '.N.');
  const name = [numbered, numbered.replace(/\.(config|header)\..+/, '.$1.*')].find((form) => Object.hasOwn(keys, form));
  return name === undefined ? undefined : keys[name];
}

/** Says in which file the key belongs, or which key was likely meant. */
export function unknownKey(setting: Setting, keys: Keys): Error {
  const { key } = setting;
  const [home] = Object.entries(KEYS_BY_FILE).find(([, others]) => schemaFor(others, key)) ?? [];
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

/** The checked values of one kind of file. Later layers win. */
export class Values<Table extends Keys> {
  readonly #given = new Map<string, { setting: Setting; value: unknown }>();

  constructor(
    private readonly keys: Table,
    layers: Layer[],
  ) {
    for (const setting of layers.flat()) {
      const schema = schemaFor(keys, setting.key);
      if (!schema) throw unknownKey(setting, keys);
      this.#given.set(setting.key, { setting, value: readValue(setting, schema) });
    }
  }

  get<T>(key: keyof Table & string): T {
    const given = this.#given.get(key);
    return (given ? given.value : this.keys[key].default) as T;
  }

  /** Where the value comes from, unless it is the default or empty. */
  setting(key: keyof Table & string): Setting | undefined {
    const given = this.#given.get(key);
    return given?.value === null ? undefined : given?.setting;
  }
}

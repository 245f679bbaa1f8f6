import type { Keys } from './schema.js';
import type { Setting } from './settings.js';
import type { Table } from './Table.js';

/** The checked values of one kind of file. Later settings win. */
export class Values<Known extends Keys> {
  readonly #settings: Map<string, Setting>;
  readonly #values: Map<string, unknown>;

  /** Each setting comes with its entry in `keys`. */
  constructor(
    private readonly keys: Known,
    private readonly table: Table,
    given: [entry: string, setting: Setting][],
  ) {
    this.#values = table.load(given.filter(([entry]) => !keys[entry].checkedOnUse));
    this.#settings = new Map(given.map(([, setting]) => [setting.key, setting]));
  }

  get<Name extends keyof Known & string>(key: Name): Known[Name]['default'] {
    return this.keys[key].checkedOnUse ? this.table.read(key, this.setting(key)) : this.#values.get(key);
  }

  /** Where the value of any key of the file comes from, unless it is the default. An empty value stands for the default. */
  setting(key: string): Setting | undefined {
    const setting = this.#settings.get(key);
    return setting?.value ? setting : undefined;
  }
}

import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import type { CrawlRun, PluginRecord } from '../../../src/index.js';

/** The field that names the page on which an item stood. */
export const PAGE = '_url';

export type Item = PluginRecord & { [PAGE]: string };

/** Gives an old item as it is to be compared. It is still shown as it was. */
export type Compared = (item: Item) => Item;

/** What is kept in memory of an item. */
export interface Row {
  id: number;
  /** Of its fields, without its page. */
  digest: string;
  page: string;
  /** By column: a checksum of the value, if there is one. */
  sums: (number | undefined)[];
}

export interface Column {
  name: string;
  /** Whether a value has a letter. One without is more often an amount or a rank than a name. */
  hasLetters: boolean;
  /** Whether a value is a list, an object or a long text. */
  isBulky: boolean;
}

const MOST_KEY_LENGTH = 300;

/** The same for equal values, in whatever order their members stand. Empty for no value. */
export function canonical(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value !== 'object') return JSON.stringify(value);
  const members = Array.isArray(value)
    ? value.map(canonical)
    : Object.entries(value).flatMap(([name, member]) => {
        const text = canonical(member);
        return text === '' ? [] : `${JSON.stringify(name)}:${text}`;
      });
  return members.length === 0 ? '' : `[${members.sort()}]`;
}

/** Leaves out what another plugin emitted under the same name, in another shape. */
export async function* itemsOf(run: CrawlRun): AsyncIterable<Item> {
  for await (const record of run.records('items')) if (typeof record[PAGE] === 'string') yield record as Item;
}

/** Two runs' items, in a temporary file that no crash leaves behind. */
export class Items {
  readonly columns: Column[] = [];
  readonly #places = new Map<string, number>();
  readonly #database = new Sqlite('').exec('CREATE TABLE items (json TEXT NOT NULL); BEGIN');
  readonly #insert = this.#database.prepare('INSERT INTO items VALUES (?)');
  readonly #select = this.#database.prepare<[number], string>('SELECT json FROM items WHERE rowid = ?').pluck();

  /** In the order of their pages' URLs, since that of discovery depends on timing. */
  async add(items: AsyncIterable<Item>, compared: Compared = (item) => item): Promise<Row[]> {
    const rows: Row[] = [];
    for await (const item of items) rows.push(this.#rowOf(compared(item), item));
    return rows.sort((a, b) => Number(a.page > b.page) - Number(a.page < b.page));
  }

  #rowOf(item: Item, shown: Item): Row {
    const sums: Row['sums'] = [];
    const texts: string[] = [];
    for (const [name, value] of Object.entries(item)) {
      const [place, text] = [this.#placeOf(name), canonical(value)];
      if (text === '') continue;
      sums[place] = crc32(text);
      if (name !== PAGE) texts.push(`${place}:${text}`);
      this.columns[place].hasLetters ||= /\p{L}/u.test(text);
      this.columns[place].isBulky ||= typeof value === 'object' || text.length > MOST_KEY_LENGTH;
    }
    const id = Number(this.#insert.run(JSON.stringify(shown)).lastInsertRowid);
    return { id, digest: createHash('sha1').update(texts.sort().join()).digest('base64'), page: item[PAGE], sums };
  }

  #placeOf(name: string): number {
    if (!this.#places.has(name)) {
      this.#places.set(name, this.columns.push({ name, hasLetters: false, isBulky: false }) - 1);
    }
    return this.#places.get(name) as number;
  }

  get({ id }: Row): Item {
    return JSON.parse(this.#select.get(id) as string);
  }

  close(): void {
    this.#database.close();
  }
}

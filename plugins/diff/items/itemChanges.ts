import type { Log } from '../../../src/index.js';
import { findKey } from './findKey.js';
import { type Compared, canonical, type Item, Items, PAGE, type Row } from './Items.js';

/** Of the items that share a key, so many are compared with each other. */
const MOST_ALIKE = 200;

export interface ItemChange {
  /** The key's value, a list for a key of several fields, or null. */
  key: unknown;
  url: string;
  change: 'new' | 'changed' | 'gone';
  fields: Record<string, { before: unknown; after: unknown }>;
}

type Pair = [before: Row | undefined, after: Row | undefined];

const fieldOf = (item: Item | undefined, name: string): unknown =>
  item && Object.hasOwn(item, name) ? item[name] : null;

/** An item that several pages of a list show is one item. Where each page is an item, two alike are still two. */
function distinct(rows: Row[]): Row[] {
  if (new Set(rows.map(({ page }) => page)).size === rows.length) return rows;
  const seen = new Set<string>();
  return rows.filter(({ digest }) => !seen.has(digest) && seen.add(digest));
}

/** The share of the two items' fields that are equal. */
function likeness(a: Row, b: Row, page: number): number {
  let [equal, all] = [0, 0];
  for (let place = 0; place < Math.max(a.sums.length, b.sums.length); place++) {
    if (place === page || (a.sums[place] ?? b.sums[place]) === undefined) continue;
    all++;
    if (a.sums[place] === b.sums[place]) equal++;
  }
  return equal && equal / all;
}

/** Pairs the items that a key cannot tell apart, if half of their fields are equal. */
function pairAlike(before: Row[], after: Row[], page: number): Pair[] {
  const options = (before.length * after.length > MOST_ALIKE ** 2 ? [] : before)
    .flatMap((old) => after.map((now) => ({ old, now, share: likeness(old, now, page) })))
    .filter(({ share }) => share >= 0.5)
    .sort((a, b) => b.share - a.share);
  const taken = new Set<Row>();
  const pairs: Pair[] = [];
  for (const { old, now } of options) {
    if (taken.has(old) || taken.has(now)) continue;
    taken.add(old).add(now);
    pairs.push([old, now]);
  }
  return [
    ...pairs,
    ...before.filter((row) => !taken.has(row)).map((row): Pair => [row, undefined]),
    ...after.filter((row) => !taken.has(row)).map((row): Pair => [undefined, row]),
  ];
}

function changeOf(key: string[], before: Item | undefined, after: Item | undefined, compared: Compared): ItemChange {
  const old = before && compared(before);
  const item = (after ?? before) as Item;
  const names = new Set([...Object.keys(after ?? {}), ...Object.keys(before ?? {})]);
  const fields = [...names]
    .filter((name) => name !== PAGE && canonical(fieldOf(old, name)) !== canonical(fieldOf(after, name)))
    .map((name) => [name, { before: fieldOf(before, name), after: fieldOf(after, name) }]);
  const values = key.map((name) => fieldOf(item, name));
  return {
    key: values.length > 1 ? values : (values[0] ?? null),
    url: typeof item.url === 'string' && /^https?:\/\//.test(item.url) ? item.url : item[PAGE],
    change: before ? (after ? 'changed' : 'gone') : 'new',
    fields: Object.fromEntries(fields),
  };
}

/** The items that differ, by their key's value. Those without one are under the empty text. */
function groupsOf(items: Items, sides: Row[][], key: string[], compared: Compared): Map<string, Row[][]> {
  const identityOf = ({ digest, page }: Row): string => (key.includes(PAGE) ? digest + page : digest);
  const known = sides.map((rows) => new Set(rows.map(identityOf)));
  const groups = new Map<string, Row[][]>();
  for (const [side, rows] of sides.entries()) {
    for (const row of rows.filter((row) => !known[1 - side].has(identityOf(row)))) {
      const item = side === 0 ? compared(items.get(row)) : items.get(row);
      const values = key.map((name) => canonical(fieldOf(item, name)));
      const value = values.some(Boolean) ? values.join() : '';
      if (!groups.has(value)) groups.set(value, [[], []]);
      groups.get(value)?.[side].push(row);
    }
  }
  return groups;
}

/** In the order of their keys. Without a `given` key, one is found. */
export async function* itemChanges(
  runs: [before: AsyncIterable<Item>, after: AsyncIterable<Item>],
  given: string[] | undefined,
  log: Log,
  compared: Compared = (item) => item,
): AsyncIterable<ItemChange> {
  const items = new Items();
  try {
    const sides = [distinct(await items.add(runs[0], compared)), distinct(await items.add(runs[1]))];
    const key = given ?? findKey(items.columns, sides[0], sides[1]);
    const unknown = key.find((name) => !items.columns.some((column) => column.name === name));
    if (unknown !== undefined) log.warn(`No item has the field ${unknown}, which plugin.scraper.key names.`);
    const groups = groupsOf(items, sides, key, compared);
    if (groups.size > 0 && key.length > 0) log.info(`Items are told apart by ${key.join(' and ')}.`);
    else if (groups.size > 0) log.info('No field tells the items apart. Name some with plugin.scraper.key.');

    const page = items.columns.findIndex(({ name }) => name === PAGE);
    for (const value of [...groups.keys()].sort(new Intl.Collator('en', { numeric: true }).compare)) {
      const [before, after] = groups.get(value) as Row[][];
      const isPlain = value !== '' && before.length <= 1 && after.length <= 1;
      for (const [old, now] of isPlain ? [[before.at(0), after.at(0)]] : pairAlike(before, after, page)) {
        yield changeOf(key, old && items.get(old), now && items.get(now), compared);
      }
    }
  } finally {
    items.close();
  }
}

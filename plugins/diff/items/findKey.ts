import { type Column, PAGE, type Row } from './Items.js';

/** The names that keys usually have, the surest first. */
const USUAL_NAMES = [
  /^(?:sku|_?id|uuid|guid|isbn|gtin|ean|asin)$/i,
  /^(?:url|link|href|permalink|slug)$/i,
  new RegExp(`^${PAGE}$`),
  /^(?:title|name)$/i,
];
/** A key has a value of its own for this share of the items. */
const LEAST_DISTINCT = 0.9;
/** A likelier name wins if it has this share of the best evidence. */
const LEAST_EVIDENCE = 0.7;
const MOST_COLUMNS = 40;
/** So many columns are tried in pairs. */
const MOST_PAIRED = 8;
const MOST_WITNESSES = 5000;

type Key = number[];

function sumOf({ sums }: Row, key: Key): number | undefined {
  if (key.every((column) => sums[column] === undefined)) return undefined;
  return key.reduce((sum, column) => (Math.imul(sum, 0x9e3779b1) + (sums[column] ?? 0)) | 0, 0);
}

/** The rows by their values. A value that several have leads to null. */
function byKey(rows: Row[], key: Key): Map<number, Row | null> {
  const found = new Map<number, Row | null>();
  for (const row of rows) {
    const sum = sumOf(row, key);
    if (sum !== undefined) found.set(sum, found.has(sum) ? null : row);
  }
  return found;
}

function rankOf({ name, hasLetters, isBulky }: Column): number {
  const usual = USUAL_NAMES.findIndex((pattern) => pattern.test(name));
  return usual >= 0 ? usual : USUAL_NAMES.length + (isBulky ? 2 : hasLetters ? 0 : 1);
}

/**
 * The fields that tell an item from run to run, or none. Having a value for each item is not enough, since a rank and a
 * price may have that too. The evidence for a key is that the items which it pairs have other rare values in common.
 */
export function findKey(columns: Column[], before: Row[], after: Row[]): string[] {
  const places = [...columns.keys()].sort((a, b) => rankOf(columns[a]) - rankOf(columns[b])).slice(0, MOST_COLUMNS);
  const step = Math.ceil(before.length / MOST_WITNESSES);
  const witnesses = before.filter((_, index) => index % step === 0);
  const fields = places.filter((place) => columns[place].name !== PAGE);
  const owners = new Map(fields.map((place) => [place, byKey(witnesses, [place])]));

  const judge = (key: Key): { key: Key; evidence: number; pairs: number }[] => {
    const now = byKey(after, key);
    if (now.size < LEAST_DISTINCT * after.length || byKey(before, key).size < LEAST_DISTINCT * before.length) return [];
    let [evidence, pairs] = [0, 0];
    for (const row of witnesses) {
      const match = now.get(sumOf(row, key) as number);
      if (!match) continue;
      const agrees = (place: number): boolean =>
        !key.includes(place) &&
        row.sums[place] === match.sums[place] &&
        owners.get(place)?.get(sumOf(row, [place]) as number) === row;
      pairs++;
      evidence += fields.filter(agrees).length;
    }
    return [{ key, evidence, pairs }];
  };

  const singles = places.flatMap((place) => judge([place]));
  const isNamed = ({ key }: { key: Key }): boolean => rankOf(columns[key[0]]) < USUAL_NAMES.length;
  let candidates = singles;
  // In a table of country, year and amount, only the amount has a value for each row.
  if (!singles.some((single) => isNamed(single) || columns[single.key[0]].hasLetters)) {
    const paired = places.filter((place) => !singles.some(({ key }) => key[0] === place)).slice(0, MOST_PAIRED);
    const isPage = (place: number): number => Number(columns[place].name === PAGE);
    paired.sort((a, b) => isPage(a) - isPage(b));
    const doubles = paired.flatMap((second, at) => paired.slice(0, at).flatMap((first) => judge([first, second])));
    candidates = [...doubles, ...singles];
  }
  const most = Math.max(...candidates.map(({ evidence }) => evidence));
  const likely = candidates.filter(({ evidence }) => evidence >= LEAST_EVIDENCE * most);
  const best = likely.find((candidate) => isNamed(candidate) || candidate.pairs > 0) ?? likely[0];
  return best?.key.map((place) => columns[place].name) ?? [];
}

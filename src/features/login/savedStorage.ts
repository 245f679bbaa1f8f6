import type { WebStorage } from '../../engine/Feature.js';

function itemsOf(list: unknown, place: string): Record<string, string> {
  const isItem = (item: { name?: unknown; value?: unknown } | null): boolean =>
    typeof item?.name === 'string' && typeof item.value === 'string';
  if (!Array.isArray(list) || !list.every(isItem)) throw new Error(`${place} is no list of names and values`);
  return Object.fromEntries(list.map(({ name, value }) => [name, value]));
}

/** Reads the `origins` of Playwright's storage state. An error never quotes a value. */
export function storageFrom(origins: unknown): Record<string, WebStorage> {
  if (!Array.isArray(origins)) return {};
  const entries = origins.map((entry, index): [string, WebStorage] => {
    const origin = URL.parse(String(entry?.origin))?.origin;
    if (!origin) throw new Error(`entry ${index + 1} of "origins" has no valid origin`);
    const local = itemsOf(entry.localStorage ?? [], `the localStorage of ${origin}`);
    return [origin, { local, session: itemsOf(entry.sessionStorage ?? [], `the sessionStorage of ${origin}`) }];
  });
  return Object.fromEntries(entries.filter(([, storage]) => holdsAny(storage)));
}

export function holdsAny({ local, session }: WebStorage): boolean {
  return Object.keys({ ...local, ...session }).length > 0;
}

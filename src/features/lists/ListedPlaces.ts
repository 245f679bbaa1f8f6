import { LISTED } from '../../model/flags.js';
import { foldersMeant } from '../../model/folders.js';
import { keyOf, redirectKeyOf } from '../../model/requests.js';
import type { CrawlState, Row } from '../../model/rows.js';
import { hasAllStarts } from '../../model/runState.js';
import { answersListed } from '../../model/tally.js';
import type { ScopeCheck } from '../../store/frontier/ScopeCheck.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import type { StoreReads } from '../../store/storage/Storage.js';
import { folderKey, mayNameFolder, siteKey, siteName } from './listed.js';
import { progressOf } from './slots.js';

/** The group of stored values that holds each key found in this run, and under `#N` the keys of the Nth finding. */
export const PLACES = 'listed places';

async function rowAt(unit: UnitOfWork, key: string | null): Promise<Row | undefined> {
  if (key === null) return undefined;
  await unit.loadKeys([key]);
  const row = unit.byKey(key);
  return row?.run === unit.state.run ? row : undefined;
}

/** The ends of the redirect chain through the row: the listed URL, and the last target known so far. */
async function chainThrough(unit: UnitOfWork, row: Row): Promise<[first: Row, last: Row]> {
  const passed = new Set([row]);
  const endOf = async (step: (from: Row) => string | null): Promise<Row> => {
    for (let end = row; ; ) {
      const next = await rowAt(unit, step(end));
      if (!next || passed.has(next)) return end;
      passed.add(next);
      end = next;
    }
  };
  return [
    await endOf(({ hops, referrer, notes }) =>
      hops > 0 && referrer ? keyOf(referrer, { digest: notes.referrerDigest }) : null,
    ),
    await endOf((from) => from.redirectTo && redirectKeyOf(from, from.redirectTo)),
  ];
}

/** Finds the places (sites and folders) to which listed URLs redirect, and tells every process to crawl them too. */
export class ListedPlaces {
  #told = 0;

  constructor(private readonly tell: (places: number[]) => Promise<void>) {}

  async catchUp(store: StoreReads, state: CrawlState): Promise<void> {
    const list = progressOf(state);
    if (list.findings <= this.#told) return;
    const names = Array.from({ length: list.findings - this.#told }, (_, index) => `#${this.#told + index + 1}`);
    const found = await store.values(PLACES, names);
    await this.tell([...found.values()].flatMap((json) => JSON.parse(json)));
    this.#told = list.findings;
  }

  async note(unit: UnitOfWork, visited: Row[]): Promise<void> {
    const { transaction, state } = unit;

    const keys = new Set<number>();
    for (const row of visited.filter(({ flags }) => flags & LISTED)) {
      const [first, last] = await chainThrough(unit, row);
      if (!answersListed({ ...last, flags: LISTED }) || (first === last && !mayNameFolder(first.url))) continue;
      if (siteName(last.url) !== siteName(first.url)) keys.add(siteKey(last.url));
      for (const folder of foldersMeant(first.url, last.url)) keys.add(folderKey(siteName(last.url), folder));
    }
    if (keys.size === 0) return;
    const known = await transaction.values(PLACES, [...keys].map(String));
    const news = [...keys].filter((key) => !known.has(String(key)));
    if (news.length === 0) return;
    const values = new Map(news.map((key) => [String(key), '']));
    await transaction.saveValues(PLACES, values.set(`#${++progressOf(state).findings}`, JSON.stringify(news)));
    progressOf(state).unsettled = true;
    await this.tell(news);
  }
}

/** Once the queue is empty, the rules decide again on the URLs that they refused before all places were known. */
export async function settlePlaces(unit: UnitOfWork, scopeCheck: ScopeCheck): Promise<void> {
  const { tally, run } = unit.state;
  const progress = progressOf(unit.state);
  if (!progress.unsettled || !hasAllStarts(unit.state)) return;
  await unit.save();
  if (tally.states.DISCOVERED) return;
  progress.unsettled = false;
  if (Object.keys(tally.leftOut).length === 0) return;
  for await (const batch of unit.allRows()) {
    const refused = batch.filter((row) => row.run === run && row.grant === 'none' && row.cause === 'rule');
    for (const row of await scopeCheck.decide(refused, false)) unit.queue(row);
  }
}

import { isPage } from '../../model/flags.js';
import { isGoneStatus } from '../../model/gaps.js';
import type { Row } from '../../model/rows.js';
import { partsOf } from '../../model/url/parts.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { LinkList } from '../../store/storage/LinkList.js';
import { derivationsOf } from './derivations.js';
import { type Page, Pages } from './Pages.js';
import { isText, pageSourcesAmong } from './pageSources.js';
import { DOUBT } from './slots.js';
import { isView } from './views.js';

/** What a kind of URL gives the job. */
export type Verdict = 'useful' | 'views' | 'useless';

const LEAST_SAMPLES = 2;

/** The server has answered with something that nothing reads. */
function isUnread(row: Row): boolean {
  const { state, status, notes } = row;
  return (state === 'FETCHED' || (isText(row) && notes.copy?.recordless === true)) && status !== null && status < 300;
}

/** Whether the samples only send their visitor back to their own pages, or all to one same page, such as a login. */
async function leadNowhere(unit: UnitOfWork, samples: Row[]): Promise<boolean> {
  if (samples.some(({ redirectTo }) => redirectTo === null)) return false;
  const derivations = await derivationsOf(unit, samples);
  if (derivations.includes(undefined)) return false;
  await unit.loadKeys(samples.map(({ redirectTo }) => redirectTo as string));
  const isLogin = ({ redirectTo }: Row): boolean =>
    unit.byKey(redirectTo as string)?.notes.copy?.signature?.shows === 'login';
  const paths = new Set(samples.map(({ redirectTo }) => partsOf(redirectTo as string).path));
  return (
    samples.every(({ redirectTo }, at) => redirectTo === derivations[at]?.of) ||
    (paths.size === 1 && samples.every(isLogin))
  );
}

/** Whether a sample was the first to lead to what seems a content page. */
async function hasFoundPages({ transaction }: UnitOfWork, samples: Row[]): Promise<boolean> {
  const lists = [
    ...(
      await transaction.linksOf(
        samples.map(({ id }) => id),
        'current',
      )
    ).values(),
  ].map((bytes) => new LinkList(bytes));
  const ids = new Set(lists.flatMap((list) => Array.from({ length: list.length }, (_, index) => list.id(index))));
  return (await transaction.rowsById([...ids])).some(({ referrer, flags, notes: { copy } }) => {
    const seemsContent =
      copy?.signature && !copy.signature.noindex && !copy.signature.shows && DOUBT.in(copy)?.kind === undefined;
    return seemsContent && isPage(flags) && samples.some(({ url }) => url === referrer);
  });
}

async function areViews(unit: UnitOfWork, samples: Row[], kind: string): Promise<boolean> {
  const pages = new Pages(unit.transaction);
  const pairs: [page: Page, source: Page][] = [];
  for (const row of samples) {
    const of = DOUBT.in(row.notes.copy)?.of;
    const [page, source] = [await pages.of(row), of === undefined ? undefined : await pages.at(of)];
    if (!page || !source) return false;
    pairs.push([page, source]);
  }
  const sources = [...new Set(pairs.map(([, source]) => source))];
  const isFrame = (hash: number): boolean => sources.every(({ hashes }) => hashes.has(hash));
  const isOne = ([page, source]: [Page, Page]): boolean =>
    isView(page, source, kind, { isFrame, siblings: pairs.flatMap(([other, its]) => (its === source ? [] : other)) });
  return sources.length > 1 && pairs.every(isOne) && !(await hasFoundPages(unit, samples));
}

/** A kind is useful unless each of its samples shows otherwise. */
export async function judgeKind(unit: UnitOfWork, all: Row[], kind: string): Promise<Verdict> {
  const samples = all.filter(({ status }) => !isGoneStatus(status));
  if (samples.length < LEAST_SAMPLES) return 'useful';
  if (samples.every(isUnread) || (await leadNowhere(unit, samples))) return 'useless';
  if ((await pageSourcesAmong(unit, samples)).length === samples.length) return 'views';
  return (await areViews(unit, samples, kind)) ? 'views' : 'useful';
}

import { crc32 } from 'node:zlib';
import { isPage } from '../../model/flags.js';
import type { Reason } from '../../model/Reason.js';
import type { Row } from '../../model/rows.js';
import { partsOf } from '../../model/url/parts.js';
import { NoiseJudge } from '../../store/frontier/NoiseJudge.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { saveLeftOutPages } from '../../store/storage/omittedPages.js';
import { type Group, judgeGroup } from './judgeGroups.js';
import { isListing } from './listings.js';
import { isNamedByUser } from './named.js';
import { type Page, Pages } from './Pages.js';
import { isText, LEAST_SOURCES, pageSourcesAmong } from './pageSources.js';
import { because, isSkip } from './reasons.js';
import { SiteNorms } from './SiteNorms.js';
import { DOUBT } from './slots.js';
import { isTool } from './tools.js';
import { groupOf } from './variants.js';
import { isCopy, isView } from './views.js';

const SAMPLE_PAGES = 200;
const MOST_SIBLINGS = 4;
const MOST_STUB_LETTERS = 200;

/** One site's pages, by id. */
interface Survey {
  /** Some that are made from no other page's address, each after a checksum of its path and title. */
  sample: [rank: number, id: number][];
  inDoubt: number[];
  byKind: Map<string, number[]>;
  groups: Map<string, Group>;
  texts: number[];
}

/** The sample goes by rank, so that it does not depend on timing. The variants of one page count once. */
function trim(sample: Survey['sample']): Survey['sample'] {
  return sample
    .sort((a, b) => a[0] - b[0] || a[1] - b[1])
    .filter(([rank], at) => rank !== sample[at - 1]?.[0])
    .slice(0, SAMPLE_PAGES);
}

function groupIn({ groups }: Survey, url: string): Group {
  const group = groups.get(groupOf(url)) ?? { members: [], isTrap: false };
  groups.set(groupOf(url), group);
  return group;
}

function note(survey: Survey, row: Row): void {
  const { id, url, notes } = row;
  const doubt = DOUBT.in(notes.copy);
  if (!notes.request) groupIn(survey, url).members.push({ id, url, isBarren: notes.copy?.hasWeakLinks === true });
  if (doubt && !isNamedByUser(row)) survey.inDoubt.push(id);
  if (doubt?.kind !== undefined) {
    const ids = survey.byKind.get(doubt.kind) ?? [];
    if (ids.length <= MOST_SIBLINGS) survey.byKind.set(doubt.kind, [...ids, id]);
  }
  const mayBeView =
    doubt?.kind !== undefined && (url.includes('?') ? !/^\*\?[^&]*$/.test(doubt.kind) : notes.copy?.signature?.noindex);
  const rank = crc32(`${partsOf(url).path} ${notes.copy?.signature?.outline}`);
  if (!mayBeView && survey.sample.push([rank, id]) > SAMPLE_PAGES * 2) survey.sample = trim(survey.sample);
}

/** Also forgets the last verdicts, and marks the URLs that were not asked for. */
async function surveySites(unit: UnitOfWork): Promise<Map<string, Survey>> {
  const surveys = new Map<string, Survey>();
  for await (const rows of unit.allRows()) {
    for (const row of rows) {
      const { site, flags, reason, notes } = row;
      const leftOut = isSkip(reason) ? reason : notes.copy || row.change !== 'gone' ? undefined : notes.leftOut;
      if (leftOut?.[0] !== notes.leftOut?.[0]) {
        unit.edit(row);
        notes.leftOut = leftOut;
      }
      const isRead = notes.copy?.signature !== undefined;
      if (!isPage(flags) || !(isRead || row.cause === 'trap' || isText(row))) continue;
      const survey: Survey = surveys.get(site) ?? {
        sample: [],
        inDoubt: [],
        byKind: new Map(),
        groups: new Map(),
        texts: [],
      };
      surveys.set(site, survey);
      if (isRead) note(survey, row);
      else if (row.cause === 'trap') groupIn(survey, row.url).isTrap = true;
      else if (!isNamedByUser(row)) survey.texts.push(row.id);
    }
  }
  return surveys;
}

/** Judges the pages of one site. */
class PageJudge {
  readonly #byKind = new Map<string, Page[]>();

  constructor(
    private readonly pages: Pages,
    private readonly norms: SiteNorms,
    private readonly survey: Survey,
  ) {}

  async verdictOn(page: Page): Promise<Reason | undefined> {
    const { pages, norms } = this;
    const { of, kind, mayList } = DOUBT.in(page.row.notes.copy) ?? {};
    const other = async (url: string | undefined): Promise<Page | undefined> => {
      const found = url === undefined ? undefined : await pages.at(url);
      return found?.row.id === page.row.id ? undefined : found;
    };
    const { forwardsTo, length = 0 } = page.signature;
    if (forwardsTo !== undefined && length <= MOST_STUB_LETTERS) return because('content.stub');
    const [source, canonical] = [await other(of), await other(page.signature.canonical)];
    if (canonical && isCopy(page, canonical, norms.isFrame)) return because('content.copy');
    if (source && kind !== undefined) {
      const siblings = (await this.#pagesOf(kind)).filter(({ row }) => DOUBT.in(row.notes.copy)?.of !== of);
      if (isView(page, source, kind, { isFrame: norms.isFrame, siblings, hasIndexedPages: norms.isIndexed }))
        return because('content.view');
    }
    if (isTool(page, norms)) return because('content.tool');
    return mayList && (await isListing(page, pages, norms)) ? because('content.listing') : undefined;
  }

  async #pagesOf(kind: string): Promise<Page[]> {
    const ids = this.survey.byKind.get(kind) ?? [];
    if (ids.length > 1 && !this.#byKind.has(kind)) this.#byKind.set(kind, await this.pages.withIds(ids));
    return this.#byKind.get(kind) ?? [];
  }
}

async function verdictsOn(unit: UnitOfWork, pages: Pages, site: string, survey: Survey): Promise<Map<number, Reason>> {
  const verdicts = new Map<number, Reason>();
  for await (const rows of unit.rowsWith(survey.texts))
    for (const { id } of await pageSourcesAmong(unit, rows)) verdicts.set(id, because('content.view'));
  if (verdicts.size < LEAST_SOURCES) verdicts.clear();
  if (survey.inDoubt.length === 0) return verdicts;
  const norms = new SiteNorms(await pages.withIds(trim(survey.sample).map(([, id]) => id)));
  const judge = new PageJudge(pages, norms, survey);
  for await (const rows of unit.rowsWith(survey.inDoubt)) {
    for (const row of rows) {
      const page = await pages.of(row);
      const verdict = page && (await judge.verdictOn(page));
      if (verdict) verdicts.set(row.id, verdict);
    }
  }
  const [noise, inDoubt] = [await new NoiseJudge(unit).noiseOf(site), new Set(survey.inDoubt)];
  for (const group of survey.groups.values()) {
    const members = group.members.filter(
      ({ id }) => verdicts.get(id)?.[0] !== 'content.view' && verdicts.get(id)?.[0] !== 'content.copy',
    );
    for (const [id, verdict] of await judgeGroup({ ...group, members }, pages, noise)) {
      if (inDoubt.has(id) && !verdicts.has(id)) verdicts.set(id, verdict);
    }
  }
  return verdicts;
}

/** Sets `leftOut` on each page that is no content page. */
export async function judgePages(unit: UnitOfWork, collections: string[]): Promise<void> {
  const pages = new Pages(unit.transaction);
  const ids: number[] = [];
  for (const [site, survey] of await surveySites(unit)) {
    const verdicts = await verdictsOn(unit, pages, site, survey);
    for await (const rows of unit.rowsWith([...verdicts.keys()])) {
      for (const row of rows) {
        unit.edit(row);
        row.notes.leftOut = verdicts.get(row.id);
        ids.push(row.id);
      }
    }
  }
  await saveLeftOutPages(unit.transaction, { ids, collections });
}

import { crc32 } from 'node:zlib';
import { isPage, STARTING_POINT } from '../../model/flags.js';
import type { Reason } from '../../model/Reason.js';
import type { Row } from '../../model/rows.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { saveLeftOutPages } from '../../store/storage/omittedPages.js';
import { isListing } from './listings.js';
import { type Page, Pages } from './Pages.js';
import { because, isSkip } from './reasons.js';
import { SiteNorms } from './SiteNorms.js';
import { DOUBT } from './slots.js';
import { isTool } from './tools.js';
import { isCopy, isView } from './views.js';

const SAMPLE_PAGES = 200;
const MOST_SIBLINGS = 4;
const MOST_STUB_LETTERS = 200;

/** One site's pages, by id. */
interface Survey {
  /** Some that are made from no other page's address, each after a checksum of its URL. */
  sample: [rank: number, id: number][];
  inDoubt: number[];
  byKind: Map<string, number[]>;
}

/** The sample goes by URL, so that it does not depend on timing. */
function trim(sample: Survey['sample']): Survey['sample'] {
  return sample.sort((a, b) => a[0] - b[0]).slice(0, SAMPLE_PAGES);
}

function note(survey: Survey, { id, url, flags, notes }: Row): void {
  const doubt = DOUBT.in(notes.copy);
  if (doubt && !(flags & STARTING_POINT)) survey.inDoubt.push(id);
  if (doubt?.kind !== undefined) {
    const ids = survey.byKind.get(doubt.kind) ?? [];
    if (ids.length <= MOST_SIBLINGS) survey.byKind.set(doubt.kind, [...ids, id]);
  }
  const mayBeView =
    doubt?.kind !== undefined && (url.includes('?') ? !/^\*\?[^&]*$/.test(doubt.kind) : notes.copy?.signature?.noindex);
  if (!mayBeView && survey.sample.push([crc32(url), id]) > SAMPLE_PAGES * 2) survey.sample = trim(survey.sample);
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
      if (!notes.copy?.signature || !isPage(flags)) continue;
      if (!surveys.has(site)) surveys.set(site, { sample: [], inDoubt: [], byKind: new Map() });
      note(surveys.get(site) as Survey, row);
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

/** Sets `leftOut` on each page that is no content page. */
export async function judgePages(unit: UnitOfWork, collections: string[]): Promise<void> {
  const pages = new Pages(unit.transaction);
  const ids: number[] = [];
  for (const survey of (await surveySites(unit)).values()) {
    if (survey.inDoubt.length === 0) continue;
    const norms = new SiteNorms(await pages.withIds(trim(survey.sample).map(([, id]) => id)));
    const judge = new PageJudge(pages, norms, survey);
    for await (const rows of unit.rowsWith(survey.inDoubt)) {
      for (const row of rows) {
        const page = await pages.of(row);
        const verdict = page && (await judge.verdictOn(page));
        if (!verdict) continue;
        unit.edit(row);
        row.notes.leftOut = verdict;
        ids.push(row.id);
      }
    }
  }
  await saveLeftOutPages(unit.transaction, { ids, collections });
}

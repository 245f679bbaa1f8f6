import type { Severity } from '../../../api/report.js';
import {
  type Check,
  FINDING,
  type FindingRow,
  type MendedRow,
  type Novelty,
  PLACE,
  type Place,
  type ReportTables,
} from '../client/data.js';
import { counted, PLACES_IN_ROW } from '../client/format.js';
import { PackedLists } from '../PackedLists.js';
import type { RunResources } from '../RunResources.js';

/** The rest of a finding's places are only counted, and kept as a list of pages. */
const FIRST_PLACES = 50;
/** Once a report holds this many places, a finding keeps only the places that its row shows. */
const MOST_PLACES = 50_000;
/** The most rows per check, for new findings and for the others. The rest are joined in one row. */
const MOST_ROWS = 5000;
const MOST_MENDED = 10_000;

export const SEVERITIES: Severity[] = ['error', 'warning', 'notice'];

export type CheckKind = Omit<Check, 'count' | 'new' | 'pages'>;

export interface Finding {
  novelty: Novelty;
  subject: string;
  detail: string;
  /** For a fault on a page: the link, image or canonical that it is about. */
  target?: string;
  places: Iterable<Place>;
}

/** Collects the findings of one row. */
class Group {
  count = 0;
  places = 0;
  /** The target of all the group's findings, or null if they differ. */
  target: string | null = null;
  readonly first: Place[] = [];
  readonly pages = new Set<number>();

  constructor(
    readonly novelty: Novelty,
    readonly subject: string,
    readonly detail: string,
  ) {}
}

interface Gathered {
  check: Check;
  pages: Set<number>;
  rows: FindingRow[];
  /** By novelty: how many rows it has, the one that is still growing, and the one that takes what is over the limit. */
  lanes: Map<Novelty, { rows: number; open?: Group; rest?: Group }>;
}

/** Gathers findings into the report's rows, in memory that does not grow with a finding's places. */
export class Findings {
  readonly mended: MendedRow[] = [];
  readonly notes: string[] = [];
  mendedCount = 0;
  /** Whether there was a baseline or an earlier run to tell new from known. */
  compared = false;
  readonly #checks = new Map<string, Gathered>();
  #places = 0;
  readonly #pageLists = new PackedLists();

  constructor(private readonly resources: RunResources) {}

  /** Checks of one severity keep the order in which they were first named. */
  declare(kind: CheckKind): void {
    if (this.#checks.has(kind.id)) return;
    this.#checks.set(kind.id, {
      check: { ...kind, count: 0, new: 0, pages: 0 },
      pages: new Set(),
      rows: [],
      lanes: new Map(),
    });
  }

  /** Neighbours that say the same of the same subject become one row, as a shared template's fault does. */
  add(kind: CheckKind, { novelty, subject, detail, target = '', places }: Finding): void {
    this.declare(kind);
    const gathered = this.#checks.get(kind.id) as Gathered;
    const group = this.#groupFor(gathered, novelty, subject, detail);
    group.target = group.count++ === 0 || group.target === target ? target : null;
    gathered.check.count++;
    if (novelty === 'new') gathered.check.new++;
    for (const place of places) {
      const page = this.resources.indexOf(place[PLACE.url]);
      if (page !== undefined) group.pages.add(page);
      if (group.places++ >= (this.#places < MOST_PLACES ? FIRST_PLACES : PLACES_IN_ROW)) continue;
      this.#places++;
      const text = place[PLACE.text] || this.resources.short(target);
      group.first.push(place.with(PLACE.url, this.resources.short(place[PLACE.url])).with(PLACE.text, text) as Place);
    }
  }

  addMended(check: string, url: string, target: string = ''): void {
    if (this.mendedCount++ < MOST_MENDED)
      this.mended.push([check, this.resources.short(url), this.resources.short(target)]);
  }

  /** The gravest checks first, in each the finding with the most places, and new findings before all others. */
  finish(): Pick<ReportTables, 'checks' | 'findings'> & { findingPages: string } {
    const rank = ({ check }: Gathered): number => SEVERITIES.indexOf(check.severity) * 2 + Number(check.new === 0);
    const all = [...this.#checks.values()].sort((a, b) => rank(a) - rank(b));
    for (const [index, gathered] of all.entries()) {
      for (const { open, rest } of gathered.lanes.values()) {
        if (open) this.#close(gathered, open, open.detail);
        if (rest)
          this.#close(gathered, rest, `${counted(rest.count, 'more finding')}, which only the export lists one by one`);
      }
      gathered.check.pages = gathered.pages.size;
      for (const row of gathered.rows) row[FINDING.check] = index;
      gathered.rows.sort((a, b) => b[FINDING.places] - a[FINDING.places]);
    }
    const newness = (row: FindingRow): number => Number(row[FINDING.novelty] === 'new');
    const findings = all.flatMap(({ rows }) => rows).sort((a, b) => newness(b) - newness(a));
    return { checks: all.map(({ check }) => check), findings, findingPages: this.#pageLists.toBase64() };
  }

  #groupFor(gathered: Gathered, novelty: Novelty, subject: string, detail: string): Group {
    const lane = gathered.lanes.get(novelty) ?? { rows: 0 };
    gathered.lanes.set(novelty, lane);
    if (!lane.rest && lane.open?.subject === subject && lane.open.detail === detail) return lane.open;
    if (lane.rows >= MOST_ROWS) {
      lane.rest ??= new Group(novelty, '', '');
      return lane.rest;
    }
    if (lane.open) this.#close(gathered, lane.open, lane.open.detail);
    lane.rows++;
    lane.open = new Group(novelty, subject, detail);
    return lane.open;
  }

  #close(gathered: Gathered, { novelty, subject, target, first, places, pages }: Group, detail: string): void {
    const { resources } = this;
    for (const page of pages) gathered.pages.add(page);
    // A target that all places share is said once.
    if (target) for (const place of first) place[PLACE.text] = '';
    gathered.rows.push([
      0,
      novelty,
      resources.short(target || subject),
      resources.shortenIn(detail),
      first,
      places,
      this.#pageLists.add([...pages]),
    ]);
  }
}

/** Findings that an earlier run left must not pass for this run's, nor share a check with them. */
export function asOutdated(kind: CheckKind): CheckKind {
  return { ...kind, id: `earlier-${kind.id}`, skipped: undefined, outdated: true };
}

export function noveltyOf(compared: boolean, isNew: unknown): Novelty {
  if (!compared) return '';
  return isNew ? 'new' : 'known';
}

import type { Site } from '../../config/sites/Sites.js';
import { type QueuedRequest, queuedRequestOf } from '../../model/QueuedRequest.js';
import type { CrawlState } from '../../model/rows.js';
import type { PostgresStorage } from '../../store/storage/postgres/PostgresStorage.js';
import { COLUMNS, WITH_WAITING_SITES } from '../../store/storage/postgres/PostgresTables.js';
import { siteKey } from '../../store/storage/postgres/schema.js';
import { ROW_COLUMNS, rowFrom } from '../../store/storage/rowColumns.js';
import { allLanes, type Lane, laneCount, lanesOfPositions, slotsOf } from './lanes.js';

/** A site with this many waiting rows is taken to have some in every lane. */
const SAMPLE = 16;
/** The most rows that one read takes from one lane. */
export const MOST_ROWS_PER_BATCH = 128;

const NEXT_ROWS = `
  SELECT found.*, lane.position
  FROM unnest($1::text[], $2::integer[], $3::integer[], $4::bigint[], $5::integer[])
    WITH ORDINALITY AS lane (origin, index, count, after, most, position),
  LATERAL (
    SELECT ${COLUMNS} FROM resources
    WHERE ${siteKey('site')} = ${siteKey('lane.origin')} AND position > lane.after AND position % lane.count = lane.index
    ORDER BY position LIMIT lane.most
  ) found`;

const FIRST_POSITIONS = `${WITH_WAITING_SITES}
  SELECT site, to_json(ARRAY(
    SELECT position FROM resources WHERE ${siteKey('site')} = sites.key AND position IS NOT NULL LIMIT ${SAMPLE}
  )) FROM sites`;

/** Reads the lanes from the store. The queue in Redis can always be rebuilt from there. */
export class LaneReader {
  constructor(
    private readonly storage: PostgresStorage,
    private readonly siteFor: (key: string) => Site,
  ) {}

  /** For each lane, its first waiting rows in the order of their positions. */
  async nextRows(lanes: Lane[], rowsPerSlot: number): Promise<QueuedRequest[][]> {
    const parameters = [
      lanes.map(({ site }) => site),
      lanes.map(({ index }) => index),
      lanes.map(({ site }) => laneCount(this.siteFor(site))),
      lanes.map(({ after }) => after),
      lanes.map(({ site, index }) => Math.min(MOST_ROWS_PER_BATCH, rowsPerSlot * slotsOf(this.siteFor(site), index))),
    ];
    const batches: QueuedRequest[][] = lanes.map(() => []);
    for (const values of await this.storage.read((store) => store.query(NEXT_ROWS, ...parameters))) {
      batches[(values[ROW_COLUMNS.length] as number) - 1].push(queuedRequestOf(rowFrom(values)));
    }
    return batches;
  }

  state(): Promise<CrawlState | undefined> {
    return this.storage.read((store) => store.state());
  }

  /** Every lane that has a waiting row, and perhaps some that have none. */
  async waitingLanes(): Promise<Lane[]> {
    const sites = await this.storage.read((store) => store.query<[string, number[]]>(FIRST_POSITIONS));
    return sites.flatMap(([key, positions]) =>
      positions.length === SAMPLE ? allLanes(this.siteFor(key)) : lanesOfPositions(this.siteFor(key), positions),
    );
  }
}

import type { QueuedRequest } from '../../model/QueuedRequest.js';
import type { LaneJob } from './LaneQueue.js';
import type { Lane } from './lanes.js';

/** A lane that this node holds. */
export interface Lease {
  readonly job: LaneJob;
  /** `lane.after` advances as rows are read. */
  readonly lane: Lane;
  readonly slots: number;
  /** The rows that are read, and not yet committed. */
  readonly rows: Set<QueuedRequest>;
  /** When rows were last read; undefined before the first read. */
  readAt: number | undefined;
  /** By this process's clock. After this time, another node may have the lane. */
  validUntil: number;
  /** Whether a row before `lane.after` was dropped uncommitted. */
  skipped: boolean;
}

/** The leases of one node, by site and by row. */
export class Leases {
  readonly #bySite = new Map<string, Set<Lease>>();
  readonly #byRow = new Map<QueuedRequest, Lease>();

  get rowCount(): number {
    return this.#byRow.size;
  }

  all(): Lease[] {
    return [...this.#bySite.values()].flatMap((leases) => [...leases]);
  }

  on(site: string): Lease[] {
    return [...(this.#bySite.get(site) ?? [])];
  }

  of(row: QueuedRequest): Lease | undefined {
    return this.#byRow.get(row);
  }

  has(lease: Lease): boolean {
    return this.#bySite.get(lease.lane.site)?.has(lease) === true;
  }

  /** How many requests to the site this node may have in flight. A lane whose batch is done gives no slots. */
  slotsOn(site: string): number {
    const now = performance.now();
    let sum = 0;
    for (const { slots, rows, validUntil } of this.#bySite.get(site) ?? []) {
      if (rows.size > 0 && now < validUntil) sum += slots;
    }
    return sum;
  }

  add(lease: Lease): void {
    const { site } = lease.lane;
    this.#bySite.set(site, (this.#bySite.get(site) ?? new Set<Lease>()).add(lease));
  }

  addRows(lease: Lease, rows: QueuedRequest[]): void {
    lease.readAt = performance.now();
    for (const row of rows) {
      lease.rows.add(row);
      lease.lane.after = row.position;
      this.#byRow.set(row, lease);
    }
  }

  removeRow(row: QueuedRequest): void {
    this.#byRow.get(row)?.rows.delete(row);
    this.#byRow.delete(row);
  }

  remove(lease: Lease): void {
    const leases = this.#bySite.get(lease.lane.site);
    for (const row of lease.rows) this.#byRow.delete(row);
    if (leases?.delete(lease) && leases.size === 0) this.#bySite.delete(lease.lane.site);
  }
}

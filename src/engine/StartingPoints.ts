import type { SiteRoles } from '../config/sites/Sites.js';
import type { StartingPoint } from '../model/fetching.js';
import type { ListIdentity } from '../model/rows.js';
import type { SpiderContext } from './SpiderContext.js';

/** A URL, and the bits of model/flags.ts that give it its role. */
export type Start = [url: string, role: number];

/** Where a crawl begins: usually a single base URL, but a feature may read many. */
export interface StartingPoints {
  readonly first: StartingPoint;
  /** Names the crawl's default folder. */
  readonly crawlName: string;
  /** How the store identifies a list of starting points. Undefined for a single base URL. */
  readonly identity: ListIdentity | undefined;
  readonly roles: SiteRoles;
  /** Whether the crawl asks for these URLs and no others. */
  readonly areAll: boolean;
  /** The starting points that the run's first commit stores. */
  readonly initial: Start[];
  /** The remaining starting points, which are stored while the crawl runs. */
  batches(): Iterable<Start[]>;
  /** Whether the starting points lie on the public web, so that private addresses are to be refused. */
  arePublic(): Promise<boolean>;
  /** Why the starting points gave nothing to crawl, or undefined. */
  failure(context: Pick<SpiderContext, 'crawl' | 'store' | 'log'>): Promise<string | undefined>;
  close?(): void;
}

import type { SiteRoles } from '../config/sites/Sites.js';
import type { StartingPoint } from '../model/fetching.js';
import type { ListIdentity } from '../model/rows.js';
import type { SpiderContext } from './SpiderContext.js';

/** A URL, and the bits of model/flags.ts that give it its role. */
export type Start = [url: string, role: number];

/** Where a crawl begins. The usual one has a single base URL, and a feature may read many. */
export interface StartingPoints {
  readonly first: StartingPoint;
  /** Names the crawl's default folder. */
  readonly crawlName: string;
  /** What the store knows many of them by. */
  readonly identity: ListIdentity | undefined;
  readonly roles: SiteRoles;
  /** Whether the crawl asks for these URLs and no others. */
  readonly areAll: boolean;
  /** Those that the run's first commit stores. */
  readonly initial: Start[];
  /** The others, which are stored while the crawl runs. */
  batches(): Iterable<Start[]>;
  /** Whether they lie on the public web, so that private addresses are to be refused. */
  arePublic(): Promise<boolean>;
  /** Why they gave nothing to crawl, if they did not. */
  failure(context: Pick<SpiderContext, 'crawl' | 'store' | 'log'>): Promise<string | undefined>;
  close?(): void;
}

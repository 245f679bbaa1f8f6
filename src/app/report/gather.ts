import type { Counts, Summary } from '../../api/events.js';
import type { CrawlState } from '../../model/rows.js';
import type { TimelinePoint } from '../../model/TimelinePoint.js';
import { countsOf } from '../../model/tally.js';
import { type LastProcess, readLastProcess } from '../../store/storage/lastProcess.js';
import type { Storage } from '../../store/storage/Storage.js';
import type { StoredCrawl } from '../../store/storage/StoredCrawl.js';
import type { PackedData, ReportData } from './client/data.js';
import { Findings } from './findings/Findings.js';
import { addFailures } from './findings/failures.js';
import { addJobs, type Job } from './findings/jobs.js';
import { linkGraph } from './linkGraph.js';
import { deflated } from './PackedLists.js';
import { RunResources } from './RunResources.js';
import { redirectChains } from './redirectChains.js';

export interface Report {
  /** The base URL, or the local folder. */
  subject: string;
  state: Pick<CrawlState, 'run' | 'previousRun' | 'phase'>;
  counts: Counts;
  /** The job that has checked this run, if any. */
  job: Job | undefined;
  /** Whether findings are marked as new or known. */
  compared: boolean;
  mendedCount: number;
  /** What the jobs could not see. */
  notes: string[];
  /** How many URLs each limit has left out. */
  limits: Map<string, number>;
  /** Both are missing when no process of this run has ended in good order. */
  summary?: Summary;
  timeline?: TimelinePoint[];
  data: ReportData;
  packed: PackedData;
}

/** An unfinished run may have gone on since, or the summary may be that of the run before. */
function describesRun({ summary }: LastProcess, { phase }: CrawlState, { known, unvisited }: Counts): boolean {
  if (phase !== 'crawling') return true;
  return summary?.outcome !== 'completed' && summary?.known === known && summary.unvisited === unvisited;
}

function shellWord(text: string): string {
  return /^[\w./:@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Reads this run's part of the store. `outDir` is the output folder, as the report's commands are to name it. */
export async function gather(storage: Storage, crawl: StoredCrawl, state: CrawlState, outDir: string): Promise<Report> {
  const resources = await RunResources.of(crawl);
  const found = new Findings(resources);
  const job = await addJobs(found, crawl, state, resources);
  const links = await linkGraph(storage, resources);
  if (!job) await addFailures(found, crawl, state, resources, links.referrers);
  const { checks, findings, findingPages } = found.finish();
  for (const check of checks) check.command &&= `${check.command} --out ${shellWord(outDir)}`;
  const counts = countsOf(state.tally);
  const last = await readLastProcess(storage);
  return {
    subject: crawl.local?.path ?? crawl.list?.name ?? crawl.baseUrl,
    state,
    counts,
    job,
    compared: found.compared,
    mendedCount: found.mendedCount,
    notes: found.notes,
    limits: resources.limits,
    ...(describesRun(last, state, counts) && last),
    data: {
      origin: resources.origin,
      linkable: !new URL(crawl.baseUrl).hostname.endsWith('.invalid'),
      hasAllLinks: links.isWhole,
      checks,
      findings,
      mended: found.mended,
      resources: resources.rows,
      aliases: resources.aliases,
      changes: resources.changes,
      redirects: redirectChains(resources),
      leftOut: resources.leftOut,
    },
    packed: { links: links.packed, findingPages, facts: deflated(JSON.stringify(resources.facts)) },
  };
}

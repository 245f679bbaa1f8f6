// Format 1 has no records for the report, which worked them out from those of the link check and the audit. The words
// here are what it showed for them.

import type { PluginRecord } from '../../api/records.js';
import type {
  ReportCheck,
  ReportFinding,
  ReportJob,
  ReportMended,
  ReportRecords,
  ReportReferrer,
  Severity,
} from '../../api/report.js';
import { ON_LISTED_SITE } from '../../model/flags.js';
import type { CrawlState } from '../../model/rows.js';
import type { Generation, RecordChunk, SqlTransaction } from '../storage/Storage.js';
import { TABLE_PREFIX } from '../storage/tables.js';

const CHUNKS_PER_BATCH = 100;

const AUDIT_TITLES: Record<string, string> = {
  'link-broken': 'Broken links',
  'redirect-loop': 'Redirect loops',
  'title-missing': 'Missing titles',
  'canonical-broken': 'Broken canonicals',
  'canonical-conflict': 'Conflicting canonicals',
  'sitemap-unindexable': 'Bad sitemap entries',
  'hreflang-no-return': 'One-way hreflang',
  'hreflang-invalid': 'Invalid hreflang',
  'mixed-content': 'Mixed content',
  'link-to-localhost': 'Links to localhost',
  'jsonld-invalid': 'Invalid JSON-LD',
  'redirect-chain': 'Redirect chains',
  'link-to-redirect': 'Links to redirects',
  'title-duplicate': 'Duplicate titles',
  'description-duplicate': 'Duplicate descriptions',
  'description-missing': 'Missing descriptions',
  'content-duplicate': 'Duplicate content',
  'content-near-duplicate': 'Near-duplicate content',
  orphan: 'Orphan pages',
  'sitemap-missing': 'Not in a sitemap',
  'h1-missing': 'Missing h1',
  'image-no-alt': 'Images without alt',
  'lang-missing': 'Missing language',
  'viewport-missing': 'Missing viewport',
  'link-no-text': 'Links without text',
  'soft-404': 'Soft 404s',
  'needs-javascript': 'Needs JavaScript',
  noindex: 'Marked noindex',
  'h1-multiple': 'More than one h1',
  'title-length': 'Short or long titles',
  'description-length': 'Short or long descriptions',
  'content-thin': 'Thin content',
  depth: 'Deep pages',
  'image-heavy': 'Heavy images',
  slow: 'Slow pages',
};

const command = 'jspider export findings';
const BROKEN = { severity: 'error', label: 'broken', command } as const;

const OWN: ReportCheck = {
  ...BROKEN,
  id: 'broken-links',
  title: 'Broken links',
  advice: 'Correct or remove each link, or bring its target back. If the target has moved, redirect it.',
};
const ANCHORS: ReportCheck = {
  ...BROKEN,
  id: 'missing-anchors',
  title: 'Missing anchors',
  advice: 'The page is there, but nothing on it has the name after the #. Correct the link, or add the id.',
};
const EXTERNAL: ReportCheck = {
  ...BROKEN,
  id: 'broken-external-links',
  title: 'Broken external links',
  advice: 'Link to the new address or to an archived copy, or remove the link.',
};
const UNVERIFIABLE: ReportCheck = {
  id: 'unverifiable-links',
  title: 'Unverifiable links',
  severity: 'warning',
  label: 'unverifiable',
  command,
  advice: 'These gave no clear answer, and may work for a visitor. Try each in a browser.',
};

/** 1.0.0 left this in the descriptions of javadoc 6. */
const COPIED_LABEL = /^Description copied from (?:class|interface): \S+\n+/;

type Reported = Pick<ReportFinding, 'url' | 'new' | 'target' | 'line' | 'file'>;

interface OldLinkFinding extends Reported {
  verdict: string;
  status: number | null;
  reason: string;
  referrers?: ReportReferrer[];
}

interface OldAuditFinding extends Reported {
  check: string;
  severity: Severity;
  advice: string;
  detail: string;
  referrers?: ReportReferrer[];
  skipped?: string | null;
}

type JobRun = Pick<ReportJob, 'run' | 'compared' | 'notes'>;

const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;
const parsed = <T>({ lines }: RecordChunk): T[] => lines.split('\n').map((line) => JSON.parse(line));
const linesOf = (records: object[]): string => records.map((record) => JSON.stringify(record)).join('\n');

async function* chunksOf(
  store: SqlTransaction,
  table: 'records' | 'results',
  collection: string,
  generation: Generation,
): AsyncIterable<RecordChunk> {
  for (let after = 0; ; ) {
    const chunks = await store[`${table}After`](collection, after, CHUNKS_PER_BATCH, generation);
    if (chunks.length === 0) return;
    after = chunks[chunks.length - 1].position;
    yield* chunks;
  }
}

async function resultsOf<T = PluginRecord>(
  store: SqlTransaction,
  collection: string,
  generation: Generation = 'current',
): Promise<T[]> {
  const records: T[][] = [];
  for await (const chunk of chunksOf(store, 'results', collection, generation)) records.push(parsed(chunk));
  return records.flat();
}

/** The records join the plugin's other results, so that its next run replaces them. */
async function addResults<Collection extends keyof ReportRecords>(
  store: SqlTransaction,
  plugin: string,
  collection: Collection,
  records: ReportRecords[Collection][],
): Promise<void> {
  if (records.length === 0) return;
  const values = [plugin, collection, linesOf(records)].map(quoted).join(', ');
  await store.query(`INSERT INTO results (plugin, collection, lines) VALUES (${values})`);
}

async function pluginOf(store: SqlTransaction, ...collections: string[]): Promise<string | undefined> {
  const among = `collection IN (${collections.map(quoted).join(', ')})`;
  const sql = `SELECT plugin FROM results WHERE ${among} UNION ALL SELECT plugin FROM ${TABLE_PREFIX.previous}results WHERE ${among} LIMIT 1`;
  return (await store.query<[string]>(sql))[0]?.[0];
}

/** 1.0.0 kept no account of a link check. Undefined where neither run has a finding. */
async function jobRunFromFindings(
  store: SqlTransaction,
  { phase, run, previousRun }: CrawlState,
): Promise<[JobRun, OldLinkFinding[]] | undefined> {
  const findings = await resultsOf<OldLinkFinding>(store, 'findings');
  const seen = new Set(findings.map(({ url }) => url));
  const before =
    phase === 'finished' && previousRun > 0 ? await resultsOf<OldLinkFinding>(store, 'findings', 'previous') : [];
  const mended = before.filter(({ url }) => !seen.has(url));
  if (findings.length + mended.length === 0) return undefined;
  const isCurrent = phase === 'finished' || phase === 'paused';
  return [{ run: isCurrent ? run : run - 1, compared: run > 1 || findings.some((finding) => !finding.new) }, mended];
}

async function ownOriginsOf(store: SqlTransaction, { base }: CrawlState): Promise<Set<string>> {
  const listed = await store.query<[string]>(
    `SELECT DISTINCT site FROM resources WHERE (flags & ${ON_LISTED_SITE}) <> 0`,
  );
  return new Set([...base.sites, ...listed.flat()].map((site) => site.split('/', 3).join('/')));
}

function linkCheckOf({ url, verdict, status }: OldLinkFinding, ownOrigins: Set<string>): ReportCheck {
  if (verdict !== 'broken') return UNVERIFIABLE;
  if (String(url).includes('#') && status !== null && status >= 200 && status < 300) return ANCHORS;
  const origin = URL.parse(url)?.origin;
  return origin?.startsWith('http') && !ownOrigins.has(origin) ? EXTERNAL : OWN;
}

async function upgradeLinkCheck(store: SqlTransaction, state: CrawlState): Promise<void> {
  const plugin = (await pluginOf(store, 'findings.run')) ?? (await pluginOf(store, 'findings'));
  if (plugin === undefined) return;
  const [stored] = await resultsOf<JobRun>(store, 'findings.run');
  const found = stored
    ? ([stored, await resultsOf<OldLinkFinding>(store, 'findings.mended')] as const)
    : await jobRunFromFindings(store, state);
  if (!found) return;
  const [{ run, compared }, mended] = found;
  const job = 'link check';
  const ownOrigins = await ownOriginsOf(store, state);
  await addResults(store, plugin, 'report.jobs', [
    { job, run, compared, checks: [OWN, ANCHORS, EXTERNAL, UNVERIFIABLE] },
  ]);
  await addResults(
    store,
    plugin,
    'report.mended',
    mended.map(({ verdict, url }) => ({
      job,
      label: verdict === 'broken' ? 'Broken links' : 'Unverifiable links',
      url,
    })),
  );
  for await (const chunk of chunksOf(store, 'results', 'findings', 'current')) {
    const findings = parsed<OldLinkFinding>(chunk).map((old): ReportFinding => {
      const { url, reason: detail, referrers = [] } = old;
      return { job, check: linkCheckOf(old, ownOrigins).id, url, detail, new: old.new, referrers };
    });
    await addResults(store, plugin, 'report.findings', findings);
  }
}

function auditCheckOf({ check: id, severity, advice, skipped }: OldAuditFinding): ReportCheck {
  const command = `jspider export audit --where check=${id}`;
  return {
    id,
    title: AUDIT_TITLES[id] ?? id,
    severity,
    label: severity,
    advice,
    command,
    skipped: skipped ?? undefined,
  };
}

async function upgradeAudit(store: SqlTransaction): Promise<void> {
  const [jobRun] = await resultsOf<JobRun>(store, 'audit.run');
  const plugin = await pluginOf(store, 'audit.run');
  if (!jobRun || plugin === undefined) return;
  const job = 'audit';
  const checks = new Map(
    (await resultsOf<OldAuditFinding>(store, 'audit.checks')).map((old) => [old.check, auditCheckOf(old)]),
  );
  for await (const chunk of chunksOf(store, 'results', 'audit', 'current')) {
    const findings = parsed<OldAuditFinding>(chunk).map((old): ReportFinding => {
      const { check, url, detail, target, line, file, referrers = [] } = old;
      if (!checks.has(check)) checks.set(check, auditCheckOf(old));
      if (referrers.length === 0) return { job, check, url, detail, new: old.new, target, line, file };
      return { job, check, url, detail: detail.split('; linked from ', 1)[0], new: old.new, referrers };
    });
    await addResults(store, plugin, 'report.findings', findings);
  }
  const mended = (await resultsOf<OldAuditFinding>(store, 'audit.mended')).map(
    (old): ReportMended => ({ job, label: auditCheckOf(old).title, url: old.url, target: old.target }),
  );
  await addResults(store, plugin, 'report.mended', mended);
  const { run, compared, notes } = jobRun;
  await addResults(store, plugin, 'report.jobs', [
    { job, run, compared, checks: [...checks.values()], listsPassed: true, notes, pageFacts: 'pages' },
  ]);
}

async function upgradeJavadoc(store: SqlTransaction, generation: Generation): Promise<void> {
  const places = [
    ['records', 'page', 'javadoc'],
    ['records', 'page', 'javadoc-spare'],
    ['results', 'position', 'javadoc'],
  ] as const;
  for (const [table, key, collection] of places) {
    for await (const chunk of chunksOf(store, table, collection, generation)) {
      if (!chunk.lines.includes('"Description copied from ')) continue;
      const records = parsed<{ description?: string | null }>(chunk);
      for (const record of records) record.description &&= record.description.replace(COPIED_LABEL, '');
      await store.query(
        `UPDATE ${TABLE_PREFIX[generation]}${table} SET lines = ${quoted(linesOf(records))} WHERE collection = '${collection}' AND ${key} = ${chunk.position}`,
      );
    }
  }
}

/** Writes what reports and Javadoc searches need of the plugins' records. The rows and the state are in format 2. */
export async function upgradeResults(store: SqlTransaction): Promise<void> {
  const state = await store.state();
  if (!state) return;
  await upgradeLinkCheck(store, state);
  await upgradeAudit(store);
  await upgradeJavadoc(store, 'current');
  await upgradeJavadoc(store, 'previous');
}

// What a run has left: its result, in a form that does not depend on timing, and its litter.
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { exported, jspider } from '../../support/cli.js';
import { unzip } from '../../support/unzip.js';

/** Times, and who linked first. */
const UNSTEADY = ['timeMs', 'fetchedAt', 'referrer'];
const STORES = /^\.jspider\/|\.sqlite$/;

/** Which views of pages are fetched as samples depends on the order, so only their being left out counts. */
function steady(record) {
  if (/\bviews? of\b/.test(record.leftOut)) return JSON.stringify({ url: record.url, leftOut: true });
  return JSON.stringify(record, (key, value) => (UNSTEADY.includes(key) ? undefined : value));
}

/** An archive's bytes hold its times. What it has of each URL does not. */
async function archiveLines(file) {
  const lines = String((await unzip(file))['indexes/index.cdxj'])
    .trimEnd()
    .split('\n');
  const captures = lines.map((line) => JSON.parse(line.slice(line.indexOf(' {'))));
  return captures.map(({ url, status, digest }) => `capture ${url} ${status} ${digest}`);
}

function fileLine(out, name) {
  const whole = readFileSync(join(out, name), 'latin1');
  const text = /^.*,timeMs\r?\n/.test(whole) ? whole.replace(/,\d*(?=\r?$)/gm, '') : whole;
  // Rows come in the order in which their pages were found.
  const content = /\.(csv|jsonl)$/.test(name) ? text.split('\n').sort().join('\n') : text;
  return `file ${name} ${createHash('sha1').update(content).digest('hex')}`;
}

/** One line for each record, file and search hit. */
export async function resultOf(out, { reads, search }) {
  const lines = [];
  for (const what of ['resources', ...reads]) {
    const records = (await exported(what, out)).filter(({ change }) => change !== 'gone');
    if (records.length === 0) throw new Error(`the job has left no ${what}`);
    lines.push(...records.map((record) => `${what} ${steady(record)}`));
  }
  for (const name of readdirSync(out, { recursive: true })) {
    if (name.endsWith('.wacz')) lines.push(...(await archiveLines(join(out, name))));
    else if (!STORES.test(name) && statSync(join(out, name)).isFile()) lines.push(fileLine(out, name));
  }
  if (search) {
    const { stdout } = await jspider(['search', search, '--json', '--limit', '500', '--out', out]);
    lines.push(...JSON.parse(stdout).map((hit) => `hit ${steady(hit)}`));
  }
  return lines.sort();
}

/** Whether the store has that run as finished. It reads a copy, to leave all recovery to the next command. */
export function hasFinished(out, number) {
  const copy = mkdtempSync(join(tmpdir(), 'jspider-kills-'));
  for (const name of ['crawl.sqlite', 'crawl.sqlite-wal', 'crawl.sqlite-journal'])
    if (existsSync(join(out, name))) copyFileSync(join(out, name), join(copy, name));
  const database = new Database(join(copy, 'crawl.sqlite'));
  const ask = (query) => database.prepare(query).pluck().get();
  const hasTable = ask("SELECT 1 FROM sqlite_master WHERE name = 'named_values'");
  const state = hasTable && ask("SELECT value FROM named_values WHERE grouping = 'crawl' AND name = 'state'");
  database.close();
  rmSync(copy, { recursive: true });
  const { run, phase } = JSON.parse(state || '{}');
  return run === number && phase === 'finished';
}

function environmentOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'latin1') + readFileSync(`/proc/${pid}/cmdline`, 'latin1');
  } catch {
    // It has ended, or is somebody else's.
    return '';
  }
}

/** The processes that were started with this temporary folder. */
export const processesOf = (temporary) =>
  readdirSync('/proc').filter((pid) => /^\d+$/.test(pid) && environmentOf(pid).includes(temporary));

export const temporaryFiles = (...folders) =>
  folders.flatMap((folder) => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []));

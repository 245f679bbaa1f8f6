// What a run has left: its result, in a form that does not depend on timing, and its litter.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { exported, jspider } from '../support/cli.js';

/** Times, who linked first, and what is told relative to the run before: a late kill makes the next command a refresh. */
const UNSTEADY = ['timeMs', 'fetchedAt', 'referrer', 'change', 'new'];
const STORES = /^\.jspider\/|\.sqlite$/;

const steady = (record) => JSON.stringify(record, (key, value) => (UNSTEADY.includes(key) ? undefined : value));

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
    if (!STORES.test(name) && statSync(join(out, name)).isFile()) lines.push(fileLine(out, name));
  }
  if (search) {
    const { stdout } = await jspider(['search', search, '--json', '--limit', '500', '--out', out]);
    lines.push(...JSON.parse(stdout).map((hit) => `hit ${steady(hit)}`));
  }
  return lines.sort();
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

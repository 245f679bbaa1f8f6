// Kills every job at random moments, in first runs and refreshes, and holds each final result to an undisturbed one.
//   npm run kills -- [JOB...] [--kills 480] [--seed 1]
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launch } from '../../support/cli.js';
import { seeded } from '../../support/random.js';
import { folder } from '../../support/site.js';
import { JOBS } from './jobs.js';
import { hasFinished, processesOf, resultOf, temporaryFiles } from './result.js';

const SIGNALS = { SIGKILL: null, SIGINT: 130, SIGTERM: 143 };
const MOST_KILLS_IN_A_RUN = 4;
/** How long a browser may take to notice that its owner has died. */
const ORPHAN_MS = 5000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { kills: { type: 'string', default: '480' }, seed: { type: 'string', default: '1' } },
});
const names = positionals.length > 0 ? positionals : Object.keys(JOBS);
const random = seeded(Number(values.seed));
const faults = [];

function fault(text) {
  faults.push(text);
  console.log(`  FAULT ${text}`);
}

/** Runs the command to its end, or until `kill.afterMs`. `landed` is whether the signal found it running. */
async function runOnce({ args, temporary }, out, kill) {
  const startedAt = performance.now();
  const { child, ended } = launch([...args, '--out', out, '--quiet'], { env: { TMPDIR: temporary } });
  const timer = kill && setTimeout(() => child.kill(kill.signal), kill.afterMs);
  const { code, signal, stderr } = await ended;
  const ms = performance.now() - startedAt;
  clearTimeout(timer);
  for (let waited = 0; processesOf(temporary).length > 0 && waited < ORPHAN_MS; waited += 100) await sleep(100);
  if (processesOf(temporary).length > 0) fault(`${out}: processes ${processesOf(temporary)} outlive ${kill?.signal}`);
  return { code, stderr, ms, landed: kill !== undefined && (signal === kill.signal || code === SIGNALS[kill.signal]) };
}

/** Brings one run to its end through some kills, and answers with the signals that landed. */
async function disturb(command, out, expected) {
  const landed = [];
  for (;;) {
    const kill = { signal: random.pick(Object.keys(SIGNALS)), afterMs: random.next() * expected.ms };
    const run = await runOnce(command, out, landed.length < MOST_KILLS_IN_A_RUN ? kill : undefined);
    if (!run.landed) {
      if (run.code !== expected.code) fault(`${out}: exit ${run.code} after ${landed}: ${run.stderr}`);
      return landed;
    }
    landed.push(kill.signal);
    // The kill came too late to stop the run, and a further command would be the next refresh.
    if (hasFinished(out, expected.number)) return landed;
  }
}

function compare(label, lines, expected) {
  const only = (some, others) => some.filter((line) => !others.includes(line)).slice(0, 3);
  if (lines.join('\n') === expected.join('\n')) return;
  const differences = [
    ...only(expected, lines).map((line) => `- ${line}`),
    ...only(lines, expected).map((line) => `+ ${line}`),
  ];
  fault(`${label}: ${lines.length} lines for ${expected.length}\n${differences.join('\n')}`);
}

async function killJob(t, job, wanted) {
  const edition = { number: 1 };
  const scratch = folder(t);
  const command = { args: job.args(await job.site(t, edition), scratch), temporary: join(scratch, 'tmp') };
  mkdirSync(command.temporary);
  const calm = join(scratch, 'calm');
  const expected = [];
  const earlierRuns = job.storeEarlierRun ? 1 : 0;
  job.storeEarlierRun?.(calm);
  for (edition.number of [1, 2]) {
    const run = await runOnce(command, calm);
    if (run.code > 1) throw new Error(`the undisturbed run exited ${run.code}: ${run.stderr}`);
    expected[edition.number] = { ...run, number: earlierRuns + edition.number, lines: await resultOf(calm, job) };
  }
  const landed = [];
  for (let round = 0; landed.length < wanted; round++) {
    const out = join(scratch, `round${round}`);
    job.storeEarlierRun?.(out);
    for (edition.number of [1, 2]) {
      const signals = await disturb(command, out, expected[edition.number]);
      const label = `${out}, ${edition.number === 1 ? 'first run' : 'refresh'}, after ${signals}`;
      const litter = temporaryFiles(command.temporary, join(out, '.jspider/tmp'));
      if (litter.length > 0) fault(`${label}: left ${litter}`);
      compare(label, await resultOf(out, job), expected[edition.number].lines);
      landed.push(...signals);
    }
  }
  return landed;
}

let total = 0;
for (const name of names) {
  const teardowns = [];
  const t = { teardown: (work) => teardowns.push(work) };
  const landed = await killJob(t, JOBS[name], Number(values.kills) / names.length).finally(() => {
    for (const work of teardowns) work();
  });
  const counts = Object.keys(SIGNALS).map((signal) => `${landed.filter((one) => one === signal).length} ${signal}`);
  console.log(`${name}: ${counts.join(', ')}`);
  total += landed.length;
}
console.log(`${total} kills, ${faults.length} faults`);
process.exitCode = faults.length > 0 ? 1 : 0;

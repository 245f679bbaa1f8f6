import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const JSPIDER = [process.execPath, fileURLToPath(new URL('../../../bin/jspider.js', import.meta.url))];

/** The command of the built checkout that OTHER_JSPIDER names, to run beside this one. */
export const OTHER = process.env.OTHER_JSPIDER && [
  process.execPath,
  resolve(process.env.OTHER_JSPIDER, 'bin/jspider.js'),
];

export const JDK_DOCS = '/usr/share/doc/openjdk-17-jre-headless/api';
export const PYTHON_DOCS = '/usr/share/doc/python3.11/html';

const SAMPLE_MS = 25;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs `work` with an empty folder, which is memory-backed if asked, and removes it. */
export async function inScratch(work, { memory = false } = {}) {
  const scratch = mkdtempSync(join(memory && existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'jspider-bench-'));
  try {
    return await work(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Calls `sample(pid)` for the program that GNU time runs, as long as it does. Returns the timer. */
function watch(time, sample) {
  return setInterval(() => {
    try {
      sample(Number(readFileSync(`/proc/${time.pid}/task/${time.pid}/children`, 'utf8')));
    } catch (error) {
      if (error.code !== 'ENOENT' && error.code !== 'ESRCH') throw error;
    }
  }, SAMPLE_MS);
}

/** Times one whole process under GNU time. An exit code outside `codes` is an error. */
export function measure(command, { cwd, env, codes = [0], sample } = {}) {
  return inScratch(async (scratch) => {
    const usage = join(scratch, 'usage');
    const started = performance.now();
    const child = spawn('/usr/bin/time', ['-f', '%M %U %S', '-o', usage, ...command], {
      cwd,
      env: { ...process.env, no_proxy: '*', NO_PROXY: '*', NODE_EXTRA_CA_CERTS: undefined, ...env },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const timer = sample && watch(child, sample);
    const chunks = await child.stdout.toArray();
    const code = child.exitCode ?? (await once(child, 'exit'))[0];
    const seconds = (performance.now() - started) / 1000;
    clearInterval(timer);
    if (!codes.includes(code)) throw new Error(`${command.join(' ')} exited ${code}`);
    const [kilobytes, user, system] = readFileSync(usage, 'utf8').trim().split('\n').at(-1).split(' ').map(Number);
    const stdout = Buffer.concat(chunks).toString();
    return { seconds, cpuSeconds: user + system, megabytes: (kilobytes * 1024) / 1e6, stdout };
  });
}

/** Runs the contenders (name to a function that calls `measure`) in turn, prints their medians, and returns them. */
export async function inTurn(contenders, rounds) {
  const runs = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) runs[name].push(await run());
  }
  const results = {};
  for (const [name, all] of Object.entries(runs)) {
    const seconds = median(all.map((run) => run.seconds));
    const cpuSeconds = median(all.map((run) => run.cpuSeconds));
    const megabytes = Math.max(...all.map((run) => run.megabytes));
    results[name] = { ...all.at(-1), all, seconds, cpuSeconds, megabytes };
    console.log(`  ${name}: ${seconds.toFixed(2)} s, ${cpuSeconds.toFixed(2)} s CPU, peak ${Math.round(megabytes)} MB`);
  }
  return results;
}

/** Prints the ratios of two results of `inTurn`. Each is the median over the rounds, since the machine's speed drifts. */
export function printRatio(results, name, other) {
  const ratio = (key) => median(results[name].all.map((run, round) => run[key] / results[other].all[round][key]));
  console.log(
    `  ${name} / ${other}: ${ratio('seconds').toPrecision(3)} of the time, ${ratio('cpuSeconds').toPrecision(3)} of the CPU`,
  );
}

/** Runs jspider quietly into an empty output folder. */
export function crawlOnce(args, { command = JSPIDER, ...options } = {}) {
  return inScratch((out) => measure([...command, ...args, '--out', out, '--quiet'], options));
}

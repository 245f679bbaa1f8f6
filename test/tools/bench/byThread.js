import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { crawlOnce, median } from './measure.js';

const NAMING = fileURLToPath(new URL('./nameThread.cjs', import.meta.url));

/** As `crawlOnce`, with the CPU seconds of each kind of thread in `threads`. They lack each thread's last moments. */
export async function crawlByThread(args, options) {
  const tasks = new Map();
  const sample = (pid) => {
    for (const task of readdirSync(`/proc/${pid}/task`)) {
      const read = (file) => readFileSync(`/proc/${pid}/task/${task}/${file}`, 'utf8');
      const name = Number(task) === pid ? 'main' : (/^js:(.*)/.exec(read('comm'))?.[1] ?? 'V8 and libuv');
      tasks.set(task, [name, Number.parseInt(read('schedstat'), 10) / 1e9]);
    }
  };
  const run = await crawlOnce(args, { ...options, sample, env: { NODE_OPTIONS: `--require "${NAMING}"` } });
  const threads = {};
  for (const [name, seconds] of tasks.values()) threads[name] = (threads[name] ?? 0) + seconds;
  return { ...run, threads };
}

/** Takes the results of `inTurn`. */
export function printThreads(results) {
  for (const [name, { all, threads }] of Object.entries(results)) {
    const secondsOf = (thread) => median(all.map((run) => run.threads[thread] ?? 0)).toFixed(2);
    const parts = Object.keys(threads).map((thread) => `${thread} ${secondsOf(thread)}`);
    console.log(`  ${name}, CPU by thread: ${parts.join(', ')}`);
  }
}

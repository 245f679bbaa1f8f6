// Runs the given test files, or all. The tap command would start each with its module hooks, which add a second a file.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import t, { Stdin } from 'tap';
import { SLOW_TIERING } from './support/cli.js';

const TIMEOUT_SECONDS = 300;

function filesAt(path) {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true }).filter((name) => name.endsWith('.test.js'));
  return names.map((name) => `${path}/${name}`).sort();
}

t.jobs = 3;
t.setTimeout(0);
for (const file of (process.argv.length > 2 ? process.argv.slice(2) : ['test']).flatMap(filesAt)) {
  t.test(file, { timeout: 0 }, async (t) => {
    const env = { ...process.env, TAP_TIMEOUT: TIMEOUT_SECONDS };
    const options = { env, stdio: ['ignore', 'pipe', 'inherit'], timeout: (TIMEOUT_SECONDS + 30) * 1000 };
    const child = spawn(process.execPath, [SLOW_TIERING, file], options);
    const [[code]] = await Promise.all([
      once(child, 'exit'),
      t.sub(Stdin, { name: file, tapStream: child.stdout, timeout: 0 }),
    ]);
    if (code !== 0) t.fail(`exit code ${code}`);
  });
}

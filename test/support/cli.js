import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { SOURCE_MAPS } from './sourceMaps.js';

// A proxy would take requests off loopback, and extra certificates cost each start a tenth of a second.
const cleanEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(_?TAP.*|.*_proxy|GITHUB_.*|NODE_EXTRA_CA_CERTS)$/i.test(name)),
);

/** V8 would spend a sixth of each small crawl on optimising undici's parser. `.taprc` has the same flag. */
export const SLOW_TIERING = '--wasm-tiering-budget=200000000';

/**
 * Starts a real process. `ended` resolves to `{ code, signal, stdout, stderr }`. With `mostFileKilobytes`, a write past
 * that size fails as on a full disk.
 */
export function launch(args, { command = 'jspider', cwd, env, mostFileKilobytes, timeout = 120_000 } = {}) {
  const script = fileURLToPath(new URL(`../../bin/${command}.js`, import.meta.url));
  const limit = mostFileKilobytes ? ['bash', '-c', `ulimit -f ${mostFileKilobytes}; exec "$@"`, '-'] : [];
  // tap adds its hooks to any environment that is spawned. They slow every thread's start, and catch signals.
  const withoutHooks = `NODE_OPTIONS=${SOURCE_MAPS} ${env?.NODE_OPTIONS ?? ''}`;
  const child = spawn('env', [withoutHooks, ...limit, process.execPath, SLOW_TIERING, script, ...args], {
    cwd,
    env: { ...cleanEnvironment, ...env },
    timeout,
    killSignal: 'SIGKILL',
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  return { child, output, ended: once(child, 'close').then(([code, signal]) => ({ code, signal, ...output })) };
}

export const jspider = (args, options) => launch(args, options).ended;

/** `{ a: 1 }` as `-D a=1`. */
export const defines = (settings) => Object.entries(settings).flatMap(([key, value]) => ['-D', `${key}=${value}`]);

/** What `jspider export` prints, parsed. */
export async function exported(what, outDir, args = []) {
  const { code, stdout, stderr } = await jspider(['export', what, '--out', outDir, ...args]);
  if (code !== 0) throw new Error(`export ${what} exited ${code}: ${stderr}`);
  return stdout.split('\n').filter(Boolean).map(JSON.parse);
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { inScratch, JSPIDER, PYTHON_DOCS } from './measure.js';
import { NGINX_NEEDS } from './nginx.js';

export const PYTHON_NEEDS = { [PYTHON_DOCS]: 'python3.11-doc', ...NGINX_NEEDS };

/** The paths of so many pages of the Python docs, evenly spread over their names. */
export function pythonPages(count) {
  const names = readdirSync(PYTHON_DOCS, { recursive: true })
    .filter((name) => name.endsWith('.html') && !/genindex|search/.test(name))
    .sort();
  return Array.from({ length: count }, (_, n) => names[Math.floor(((n + 0.5) * names.length) / count)]);
}

/** POSTs `body`, or else GETs. Rejects for an answer that is no success. */
export async function call(url, body) {
  const sent = request(url, { method: body ? 'POST' : 'GET' }).end(JSON.stringify(body));
  const [response] = await once(sent, 'response');
  const answer = JSON.parse(await text(response));
  if (response.statusCode !== 200) throw Object.assign(new Error(answer.error), { status: response.statusCode });
  return answer;
}

/** A job's status and all its pages, once it has ended. `pause` is awaited between the questions. */
export async function resultOf(url, pause) {
  const data = [];
  for (let next = url; ; await pause()) {
    let answer;
    do {
      answer = await call(next);
      data.push(...answer.data);
      next = answer.next ?? next;
    } while (answer.next && answer.data.length > 0);
    if (answer.status !== 'scraping' && !answer.next) return { status: answer.status, data };
  }
}

export async function startServer(out, port = 0) {
  const [program, ...script] = JSPIDER;
  const flags = ['--port', port, '--out', out, '-D', 'jspider.privateAddresses.allow=true'];
  const env = { ...process.env, no_proxy: '*', NO_PROXY: '*', NODE_EXTRA_CA_CERTS: undefined };
  const child = spawn(program, [...script, 'serve', ...flags], { env, stdio: ['ignore', 'inherit', 'pipe'] });
  const exited = once(child, 'exit');
  const [line] = await once(child.stderr, 'data');
  const [origin] = /http:\S+\d(?=,)/.exec(line) ?? [];
  if (!origin) throw new Error(String(line));
  return {
    api: `${origin}/v2`,
    port: new URL(origin).port,
    megabytes: () => Math.round((/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`))[1] * 1024) / 1e6),
    stop(signal) {
      child.kill(signal);
      return exited;
    },
  };
}

/** Runs `jspider serve` with an empty folder while `work(server)` does. */
export function withServer(work) {
  return inScratch(async (out) => {
    const server = await startServer(out);
    try {
      return await work(server);
    } finally {
      await server.stop();
    }
  });
}

// `node storeCrawls.js CHECKOUT` has a built release crawl releasedSite.js, and keeps its stores under stored/VERSION,
// each with what that release exports from it. A release's folder is made once, and never again.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { schemaOf } from '../../../build/src/store/storage/postgres/schema.js';
import { defines } from '../../support/cli.js';
import { programPath, startPostgres } from '../../support/servers.js';
import { folder, links, serve } from '../../support/site.js';
import { ADDRESS, inPostgres, LINK_CHECK, PLUGIN, routes, SETTINGS } from './releasedSite.js';

const [checkout] = process.argv.slice(2);
const bin = join(checkout, 'bin/jspider.js');
const { version } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
const target = new URL(`stored/${version}/`, import.meta.url);
mkdirSync(new URL('stored', import.meta.url), { recursive: true });
mkdirSync(target);

const teardowns = [];
const t = { teardown: (work) => teardowns.push(work) };
const site = await serve(t, routes(), ADDRESS);
const postgres = await startPostgres();
const plugin = ['--plugin', join(folder(t, { 'plugin.mjs': `export default ${PLUGIN};` }), 'plugin.mjs')];

let child;
const WHOLE = {};
const STOPPED = { '/list': () => sleep(1500).then(() => child.kill('SIGINT')) };
const UNLINKED = { '/': `<title>home</title>${links('moved', 'lost', 'loop', 'shy', 'closed')}` };

async function store(name, args, runs, storage = {}) {
  const place = ['--out', folder(t), ...defines(storage)];
  for (const changes of runs) {
    Object.assign(site.routes, routes(), changes);
    child = spawn(process.execPath, [bin, site.url, ...args, ...place, ...defines(SETTINGS)], { stdio: 'inherit' });
    await once(child, 'exit');
  }
  const keep = (ending, bytes) => {
    // The stored summary names the output folder. Text of the same length leaves a database sound.
    const text = bytes.toString('latin1').replaceAll(place[1], '/'.padEnd(place[1].length, 'x'));
    writeFileSync(new URL(`${name}.${ending}.gz`, target), gzipSync(Buffer.from(text, 'latin1')));
  };
  keep('jsonl', execFileSync(process.execPath, [bin, 'export', 'resources', ...place]));
  if (name !== 'postgres') return keep('sqlite', readFileSync(join(place[1], 'crawl.sqlite')));
  const dump = execFileSync(programPath('pg_dump'), ['--inserts', '-O', '-n', schemaOf(name), postgres.url]);
  keep('sql', String(dump).replace(/^(\\|SET |--).*\n/gm, ''));
}

try {
  await store('finished', plugin, [WHOLE]);
  await store('interrupted', plugin, [STOPPED]);
  await store('linkCheck', LINK_CHECK, [STOPPED]);
  await store('postgres', plugin, [WHOLE, STOPPED], inPostgres(postgres.url, 'postgres'));
  await store('takenBack', plugin, [WHOLE, UNLINKED]);
} finally {
  await postgres.remove();
  for (const work of teardowns) work();
}

import { execFile } from 'node:child_process';
import { chownSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Redis } from 'ioredis';
import t from 'tap';
import { jspider } from '../../support/cli.js';
import { freePort } from '../../support/port.js';
import { PASSWORD, unlessInstalled, unprivileged } from '../../support/servers.js';
import { folder, links, serve } from '../../support/site.js';

const page = readFileSync(new URL('../../../docs/cluster.md', import.meta.url), 'utf8');
const [crawl, read, startServers] = [...page.matchAll(/```sh\n(.*?)\n```/gs)].map(([, commands]) => commands);

await t.test("the page's commands work", unlessInstalled('postgres', 'redis-server'), async (t) => {
  const [cwd, account] = [folder(t), unprivileged()];
  if (account) chownSync(cwd, account.uid, account.gid);
  const script = startServers.replaceAll('5433', await freePort()).replaceAll('6380', await freePort());
  const env = { PATH: process.env.PATH, ADDRESS: '127.0.0.1', PASSWORD };
  const shell = ['-ec', `${script}\necho "$POSTGRES $REDIS"`];
  const { stdout } = await promisify(execFile)('sh', shell, { cwd, env, ...account });
  const [postgres, redis] = stdout.trim().split('\n').at(-1).split(' ');
  const client = new Redis(redis).on('error', () => {});
  const pids = [
    [readFileSync(join(cwd, 'crawls/postmaster.pid'), 'utf8').split('\n')[0], 'SIGQUIT'],
    [(await client.info('server')).match(/process_id:(\d+)/)[1], 'SIGKILL'],
  ];
  client.disconnect();
  t.teardown(() => pids.map(([pid, signal]) => process.kill(Number(pid), signal)));

  const site = await serve(t, { '/': links('/a'), '/a': 'a' });
  const run = (command) => {
    const filled = command.replace('https://example.org/', site.url).replace('"$POSTGRES"', postgres);
    return jspider(filled.replace('"$REDIS"', redis).split(' ').slice(1), { cwd: folder(t) });
  };
  t.match(await run(crawl), { code: 0 });
  t.match(await run(read), { code: 0, stdout: `"url":"${site.origin}/a","state":"PARSED"` });
});

import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import t from 'tap';
import { exported } from '../../support/cli.js';
import { folder, links, serve } from '../../support/site.js';

const JSPIDER = fileURLToPath(new URL('../../../bin/jspider.js', import.meta.url));

t.test('reaches more sites than it may open files', async (t) => {
  const others = await Promise.all(Array.from({ length: 300 }, () => serve(t, { '/': 'hello' })));
  const site = await serve(t, { '/': links(...others.map(({ url }) => url)) });
  const out = folder(t);
  const settings = ['site.handle=true', 'site.retries=0', 'jspider.proxy.use=false'].flatMap((one) => ['-D', one]);
  const command = [process.execPath, JSPIDER, site.url, '--quiet', '--out', out, ...settings];
  await promisify(execFile)('bash', ['-c', 'ulimit -n 256; NODE_OPTIONS= exec "$@"', '-', ...command]);
  const resources = await exported('resources', out);
  t.equal(resources.filter(({ status }) => status === 200).length, 301);
});

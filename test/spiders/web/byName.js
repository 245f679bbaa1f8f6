import { fileURLToPath } from 'node:url';
import { defines, exported, jspider } from '../../support/cli.js';
import { folder } from '../../support/site.js';

const RESOLVER = fileURLToPath(new URL('./standInResolver.cjs', import.meta.url));

/** Crawls a made-up host name in a process of its own. Resolves to how it ended, with `resources` by URL. */
export async function crawlByName(t, operands, settings = {}, env = {}) {
  const out = folder(t);
  const ended = await jspider([operands, '--out', out, ...defines(settings)].flat(), {
    env: { NODE_OPTIONS: `--require ${JSON.stringify(RESOLVER)}`, ...env },
  });
  const resources = await exported('resources', out);
  return { ...ended, resources: Object.fromEntries(resources.map((resource) => [resource.url, resource])) };
}

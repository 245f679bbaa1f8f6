import { crawlOnce, inScratch, inTurn, JDK_DOCS, measure, printRatio } from './measure.js';
import { NGINX_NEEDS, withNginx } from './nginx.js';

export const JDK_NEEDS = { [JDK_DOCS]: 'openjdk-17-doc', ...NGINX_NEEDS };

function printDifference(name, own, other) {
  const only = [...own].filter((target) => !other.has(target));
  console.log(`  ${name} asked for ${own.size} URLs, ${only.length} of them alone`);
  for (const target of only.slice(0, 10)) console.log(`    ${target}`);
}

/** Crawls `root` with jspider and with `command(url, caFile)` in turn. The peer works in a memory-backed folder. */
export function besidePeer(name, command, { rounds, codes, secure, root = JDK_DOCS }) {
  const compare = async ({ url, caFile, takeLog }) => {
    const trust = secure ? ['-D', `site.tls.ca=${caFile}`] : [];
    const logged = async (run) => ({ ...(await run), targets: new Set(takeLog()) });
    const results = await inTurn(
      {
        jspider: () => logged(crawlOnce([url, ...trust])),
        [name]: () => inScratch((cwd) => logged(measure(command(url, caFile), { cwd, codes })), { memory: true }),
      },
      rounds,
    );
    printRatio(results, 'jspider', name);
    const { jspider, [name]: peer } = results;
    printDifference('jspider', jspider.targets, peer.targets);
    printDifference(name, peer.targets, jspider.targets);
  };
  return withNginx(root, compare, { secure });
}

export const WGET2_NEEDS = { ...JDK_NEEDS, '/usr/bin/wget2': 'wget2' };

/** wget2 deletes what it fetches, and exits 8 when a link gives 404. */
export function besideWget2(options) {
  const flags = ['-q', '-r', '-l', '0', '--max-threads=8', '--delete-after'];
  const secure = (caFile) => ['--compression=gzip', '--no-ocsp', `--ca-certificate=${caFile}`];
  const wget2 = (url, caFile) => ['wget2', ...flags, ...(options.secure ? secure(caFile) : []), url];
  return besidePeer('wget2', wget2, { ...options, codes: [0, 8] });
}

import { inScratch, inTurn, JDK_DOCS, JSPIDER, measure } from './measure.js';
import { withNginx } from './nginx.js';

export const JDK_NEEDS = { [JDK_DOCS]: 'openjdk-17-doc', '/usr/sbin/nginx': 'nginx-light' };

function printDifference(name, own, other) {
  const only = [...own].filter((target) => !other.has(target));
  console.log(`  ${name} asked for ${own.size} URLs, ${only.length} of them alone`);
  for (const target of only.slice(0, 10)) console.log(`    ${target}`);
}

/** Crawls the JDK docs with jspider and with `command(url, caFile)` in turn. The peer works in a memory-backed folder. */
export function besidePeer(name, command, { rounds, codes, secure }) {
  const compare = async ({ url, caFile, takeLog }) => {
    const trust = secure ? ['-D', `site.tls.ca=${caFile}`] : [];
    const logged = async (run) => ({ ...(await run), targets: new Set(takeLog()) });
    const { jspider, [name]: peer } = await inTurn(
      {
        jspider: () => inScratch((out) => logged(measure([...JSPIDER, url, '--out', out, '--quiet', ...trust]))),
        [name]: () => inScratch((cwd) => logged(measure(command(url, caFile), { cwd, codes })), { memory: true }),
      },
      rounds,
    );
    console.log(`  jspider takes ${(jspider.seconds / peer.seconds).toPrecision(3)} times as long`);
    printDifference('jspider', jspider.targets, peer.targets);
    printDifference(name, peer.targets, jspider.targets);
  };
  return withNginx(JDK_DOCS, compare, { secure });
}

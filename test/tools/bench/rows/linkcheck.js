import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { inScratch, inTurn, JDK_DOCS, JSPIDER, measure, printRatio } from '../measure.js';

const LYCHEE =
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'lychee'))
    .find(existsSync) ?? '/usr/bin/lychee';

function jspider() {
  return inScratch(async (out) => {
    const offline = ['-q', '-D', 'plugin.linkcheck.external=false', '--out', out];
    const run = await measure([...JSPIDER, JDK_DOCS, 'checkErrors', ...offline], { codes: [0, 1] });
    const findings = JSON.parse(readFileSync(join(out, 'findings.json'), 'utf8'));
    return { ...run, broken: findings.filter(({ verdict }) => verdict === 'broken').length };
  });
}

async function lychee() {
  const flags = ['--offline', '--include-fragments', '--no-progress', '--format', 'json'];
  const run = await measure([LYCHEE, ...flags, `${JDK_DOCS}/`], { codes: [0, 2] });
  const errors = Object.values(JSON.parse(run.stdout).error_map).flat();
  return { ...run, broken: new Set(errors.map(({ url }) => url)).size };
}

export default {
  title: 'links and fragments of the JDK docs folder, offline',
  needs: { [JDK_DOCS]: 'openjdk-17-doc', [LYCHEE]: 'lychee (conda-forge) on the PATH' },
  async run({ rounds }) {
    const results = await inTurn({ jspider, lychee }, rounds);
    console.log(`  broken URLs: jspider ${results.jspider.broken}, lychee ${results.lychee.broken}`);
    printRatio(results, 'jspider', 'lychee');
  },
};

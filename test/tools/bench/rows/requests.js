import { readdirSync } from 'node:fs';
import { inScratch, JSPIDER, measure } from '../measure.js';
import { PHP_NEEDS, withMediaWiki, withWordPress } from '../phpSites.js';

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());

async function count(name, { url, takeCount }) {
  await inScratch(async (out) => {
    await measure([...JSPIDER, url, 'markdown', '--out', out, '--quiet']);
    const documents = filesIn(out).filter((file) => file.name.endsWith('.md')).length;
    console.log(`  ${name}, markdown: ${takeCount()} requests, ${documents} documents`);
  });
  await inScratch(async (out) => {
    // Its own Host header lacks the port, and it exits 8 for any 404. Like the job, it is kept from the assets.
    const rest = [
      '--header',
      `Host: ${new URL(url).host}`,
      '--quiet',
      '--reject-regex',
      '\\.(css|js|png|ico|svg)|load\\.php',
      '--directory-prefix',
      out,
      url,
    ];
    await measure(['wget2', '--recursive', '--level', '20', ...rest], { codes: [0, 8] });
    console.log(`  ${name}, wget2: ${takeCount()} requests, ${filesIn(out).length} files`);
  });
}

export default {
  title: 'the requests and documents of the markdown job on a blog and a wiki, beside wget2',
  needs: { ...PHP_NEEDS, '/usr/bin/wget2': 'wget2' },
  async run() {
    await withWordPress((site) => count('WordPress', site));
    await withMediaWiki((site) => count('MediaWiki', site));
  },
};

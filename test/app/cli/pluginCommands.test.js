import { join } from 'node:path';
import t from 'tap';
import { jspider } from '../../support/cli.js';
import { crawl } from '../../support/crawl.js';
import { folder } from '../../support/site.js';

const cwd = folder(t, {
  'diff/index.html': 'A folder',
  'search/index.html': 'A folder',
  'site/index.html': 'A site',
  'hello.mjs':
    "export default { name: 'hello', command: { description: 'greet', run: ({ print }) => print(['hi']) } };",
});
await crawl(t, join(cwd, 'site'), { outDir: join(cwd, 'out') });

const CASES = [
  [['--help'], { code: 0, stdout: /^ {2}diff .*^ {2}mcp .*^ {2}search <query\.\.\.>/ms }],
  [['help', 'search'], { code: 0, stdout: /^Usage: jspider search .*--quiet/s }],
  [['serach', 'x'], { code: 2, stderr: /Did you mean search\?/ }],
  [['--out', 'out', 'mcp'], { code: 2, stderr: /options after "mcp"/ }],
  [['./hello.mjs', '--out', 'out'], { code: 0, stdout: /^hi$/ }],
  [['diff'], { code: 0, stderr: /Crawling the folder diff.*local\.invalid/s }],
  [['search', 'default', '--out', 'new'], { code: 0, stderr: /local\.invalid/ }],
  [['search', 'compost', '--out', 'out'], { code: 2, stderr: /no search index.*<url> markdown/ }],
  [['diff', '--out', 'out'], { code: 2, stderr: /nothing to compare/ }],
  [['mcp', '--out', 'out'], { code: 2, stdout: /^$/, stderr: /no Javadoc and no search index/ }],
];

await t.test("a plugin's command, and a folder of the same name", async (t) => {
  const results = await Promise.all(CASES.map(([args]) => jspider(args, { cwd })));
  for (const [index, [args, expected]] of CASES.entries()) t.match(results[index], expected, args.join(' '));
});

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import ts from 'typescript';
import { folder } from '../../support/site.js';

const PROGRAM = `
import { crawl, JSpider, type InlinePlugin, type JSpiderOptions } from '${fileURLToPath(new URL('../../../build/src/index.js', import.meta.url))}';
const declared: InlinePlugin = { name: 'declared' };
const thinker = { name: 'thinker', think() {} };
const options: JSpiderOptions = { plugins: ['csv', declared] };
const spider: JSpider = new JSpider('', undefined, options);
new JSpider('', undefined, { plugins: [declared, 'csv', { name: 'a', listen(events) { events.on('ResourceFetched', ({ resource }) => resource.url); } }] });
for await (const page of crawl('', { plugins: [declared], onFailure: ({ url }) => url })) page.$('title').text();
new JSpider('', undefined, { plugins: [{ name: 'a', think() {} }] }); // refused
new JSpider('', undefined, { plugins: ['csv', declared, thinker] }); // refused
crawl('', { plugins: [thinker] }); // refused
const thinking: JSpiderOptions = { plugins: [{ name: 'a', think() {} }] }; // refused
new JSpider('', undefined, { outdir: '' }); // refused
for await (const page of crawl('')) page.follow(''); // refused
`;

t.test('the types refuse a plugin object that thinks', async (t) => {
  const file = join(folder(t, { 'main.mts': PROGRAM }), 'main.mts');
  const settings = { module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2023, strict: true, types: [] };
  const program = ts.createProgram([file], settings);
  const source = program.getSourceFile(file);
  const errors = program.getSemanticDiagnostics(source);
  t.strictSame(
    [...new Set(errors.map(({ start }) => source.getLineAndCharacterOfPosition(start).line))],
    PROGRAM.split('\n').flatMap((line, index) => (line.endsWith('// refused') ? index : [])),
  );
});

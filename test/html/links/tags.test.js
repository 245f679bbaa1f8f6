import t from 'tap';
import { Document } from '../../../build/src/html/links/Document.js';
import { linkPlaces } from '../../../build/src/html/links/linkPlaces.js';
import { scannerCore } from '../../../build/src/html/links/scannerCore.js';

const sourceOf = (body, more) => ({
  url: 'http://site.test/page',
  body: Buffer.from(body),
  mime: 'text/html',
  ...more,
});
const tagsOf = (html, ...names) => new Document(sourceOf(html)).tags(names);

t.test('gives the start tags that a browser sees, by name in any case', async (t) => {
  const html = `<META Name=a content="1 &amp; 2" content=later><!-- <meta name=comment> -->\r
    <script>"<meta name=code>"</script><My-Card name=own></my-card><other-card>
    <template><meta name=inert></template><meta name>`;
  const tags = tagsOf(html, 'meta', 'MY-card', '', 'no such');
  t.strictSame(
    tags.map((tag) => [tag.name, tag.line, tag.inTemplate, tag.attribute('name').text]),
    [
      ['meta', 1, false, 'a'],
      ['my-card', 2, false, 'own'],
      ['meta', 3, true, 'inert'],
      ['meta', 3, false, ''],
    ],
  );
  t.equal(tags[0].attribute('content').text, '1 & 2');
  t.equal(tags[0].attribute('cont'), undefined);
  t.strictSame(tagsOf(html), []);
  t.strictSame(new Document(sourceOf(html, { mime: 'text/plain' })).tags(['meta']), []);
});

t.test('gives the content of elements that hold text, and of a template', async (t) => {
  const html =
    '<title>a &amp; <b></title><script>if (a<b) c()</script><p>x</p><template><i></i></template><script>open';
  t.strictSame(
    tagsOf(html, 'title', 'script', 'p', 'template').map(({ content }) => content.text),
    ['a &amp; <b>', 'if (a<b) c()', '', '<i></i>', 'open'],
  );
  const xhtml = new Document(sourceOf('<script src="a"/><script>b</script>', { mime: 'application/xhtml+xml' }));
  t.strictSame(
    xhtml.tags(['script']).map(({ content }) => content.text),
    ['', 'b'],
  );
  const nested = tagsOf('<template>'.repeat(1000), 'template');
  t.equal(nested.filter(({ content }) => content.text !== '').length, 1, 'no byte is searched twice');
});

for (const [charset, encoding] of [
  ['utf-8', 'utf8'],
  ['windows-1252', 'latin1'],
  ['utf-16le', 'utf16le'],
]) {
  t.test(`ranges count the bytes of a body in ${charset}`, async (t) => {
    const body = Buffer.from('<p>éé<template>é<script type="é">"é"</script></template>', encoding);
    const [template, script] = linkPlaces(sourceOf(body, { contentType: `text/html;charset=${charset}` })).tags(
      'script',
      'template',
    );
    const type = script.attribute('type');
    const spelled = ({ start, end }) => body.toString(encoding, start, end);
    t.strictSame([script, script.content, type, { ...type, start: type.nameStart }, template.content].map(spelled), [
      '<script type="é">',
      '"é"',
      'é',
      'type="é',
      'é<script type="é">"é"</script>',
    ]);
    t.equal(type.text, 'é');
  });
}

t.test('anchors, tags, text and links come from one pass', async (t) => {
  const source = sourceOf('<h1 id=top>Hi</h1><a href=next>on</a>', { contentType: 'text/html;charset=utf-8' });
  const document = new Document({ ...source, readsText: true });
  const before = scannerCore.loads;
  const counts = [document.anchors, document.tags(['h1']), document.scan().links].map(({ length }) => length);
  t.strictSame([...counts, document.pageText.count], [1, 1, 1, 3]);
  t.equal(scannerCore.loads - before, 1);

  new Document(sourceOf('<h1>Another</h1><h1>page</h1>')).scan();
  t.equal(document.tags(['h1']).length, 1, 'a page that the scanner has left is read again');
});

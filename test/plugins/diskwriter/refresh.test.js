import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import t from 'tap';
import { answer, folder, links, redirect, serve, typed } from '../../support/site.js';
import { filesIn, hostFolder, mirror } from './mirror.js';

/** Answers 304 to its own ETag, and otherwise notes the target in `sent`. */
function validated(sent, type, body) {
  const etag = `"${crc32(body)}"`;
  return (request, response) => {
    if (request.headers['if-none-match'] === etag) return response.writeHead(304).end();
    sent.push(request.url);
    return response.writeHead(200, { 'content-type': type, etag }).end(body);
  };
}

const contents = (root) =>
  Object.fromEntries(filesIn(root).map((name) => [name, readFileSync(join(root, name), 'utf8')]));

t.test('a refresh fetches and writes only what changed, and removes only what is gone', async (t) => {
  const sent = [];
  const page = (body) => validated(sent, 'text/html', body);
  const image = (body) => validated(sent, 'image/png', body);
  const site = await serve(t, {
    '/': page(links('/same', '/edited', '/waiting', '/gone', '/same.png', '/edited.png', '/lost.png')),
    '/same': page('same'),
    '/edited': page(links('/unlinked/page')),
    '/waiting': page(links('/later')),
    '/gone': page('gone'),
    '/unlinked/page': page('unlinked'),
    '/same.png': image('same'),
    '/edited.png': image('old'),
    '/lost.png': image('lost'),
  });
  const { outDir, pathOf } = await mirror(t, site.url);
  const inodes = () => ['/same', '/same.png'].map((path) => statSync(pathOf(path)).ino);
  const before = inodes();
  const notes = join(outDir, hostFolder(site), 'notes.txt');
  writeFileSync(notes, 'mine');
  rmSync(pathOf('/lost.png'));
  Object.assign(site.routes, {
    '/edited': page('new'),
    '/edited.png': image('new'),
    '/later': page(''),
    '/gone': answer(410),
  });
  sent.length = 0;

  const { read, errors } = await mirror(t, site.url, { outDir });
  t.strictSame(errors, []);
  t.strictSame(sent.sort(), ['/edited', '/edited.png', '/later']);
  t.strictSame(inodes(), before);
  t.strictSame([read('/edited'), read('/edited.png'), read('/lost.png')], ['new', 'new', 'lost']);
  t.equal(read('/waiting'), links('later.html'), 'an unchanged page learns of a new file');
  t.match(read('/'), `"${site.url}gone"`);
  t.strictSame(
    filesIn(join(outDir, hostFolder(site))).join(' '),
    'edited.html edited.png index.html later.html lost.png notes.txt same.html same.png waiting.html',
  );
});

for (const storage of ['sqlite', 'memory']) {
  t.test(`a failed refresh leaves every good file, with ${storage} storage`, async (t) => {
    const site = await serve(t, { '/': links('/a', '/cut'), '/a': links('/b'), '/b': 'b', '/cut': 'whole' });
    const options = { outDir: folder(t), overrides: { 'jspider.storage.provider': storage } };
    await mirror(t, site.url, options);
    const before = contents(options.outDir);
    t.equal(Object.keys(before).length, 5);

    site.routes['/a'] = answer(500);
    site.routes['/cut'] = (_request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'content-length': 99 })
        .write('ha', () => response.destroy());
    t.match(await mirror(t, site.url, options), {
      outcome: 'completed',
      fetchErrors: 2,
      errors: [/2 of 3 wanted pages/],
    });
    t.strictSame(contents(options.outDir), before);

    site.routes['/'] = answer(404);
    t.match(await mirror(t, site.url, options), { errors: { length: 1 } });
    t.strictSame(contents(options.outDir), before);
  });
}

t.test('a temporary redirect to a login page costs no file, and a permanent one moves the page', async (t) => {
  const pages = { '/': links('/a', '/old', '/latest'), '/a': links('/b'), '/b': 'b', '/old': 'old', '/v1': 'v1' };
  const site = await serve(t, { ...pages, '/latest': redirect('/v1'), '/login': 'login' });
  const { outDir } = await mirror(t, site.url);
  const tree = join(outDir, hostFolder(site));
  const before = contents(tree);

  site.routes['/'] = redirect('/login');
  for (const run of ['first', 'second']) {
    const { logged } = await mirror(t, site.url, { outDir });
    t.strictSame(contents(tree), { ...before, 'login.html': 'login' }, `the ${run} run without a login`);
    t.match(logged.join('\n'), `${site.url} redirects temporarily to ${site.url}login`);
  }

  Object.assign(site.routes, pages);
  await mirror(t, site.url, { outDir });
  t.strictSame(contents(tree), before);

  Object.assign(site.routes, { '/old': answer(301, { location: '/b' }), '/latest': redirect('/v2'), '/v2': 'v2' });
  const { read } = await mirror(t, site.url, { outDir });
  t.equal(read('/'), links('a.html', 'b.html', 'v2.html'));
  t.strictSame(filesIn(tree), ['a.html', 'b.html', 'index.html', 'v2.html']);
});

t.test('a page that stays keeps what it leads to, and no more', async (t) => {
  const other = await serve(t, {}, { address: '127.0.0.2' });
  const changes = {
    'a redirect off the site': { '/a': redirect(other.url) },
    'robots.txt': { '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /a') },
    'no content': { '/a': answer(204) },
    'a part': { '/a': answer(206, { 'content-type': 'text/html', 'content-range': 'bytes 0-0/9' }, '<') },
  };
  for (const [name, change] of Object.entries(changes)) {
    const site = await serve(t, {
      '/': links('/a', '/way'),
      '/way': redirect('/dropped'),
      '/a': links('/', '/moved'),
      '/moved': redirect('/b'),
      '/b': '<img src=/i.png>',
      '/i.png': typed('image/png', 'png'),
      '/dropped': 'dropped',
    });
    const { outDir } = await mirror(t, site.url);
    const tree = join(outDir, hostFolder(site));
    const before = contents(tree);
    // An answer without a whole body is a failure, after which nothing is known to be unlinked.
    if (!['no content', 'a part', 'a redirect off the site'].includes(name)) delete before['dropped.html'];
    Object.assign(site.routes, change, { '/': links('/a') });
    await mirror(t, site.url, { outDir });
    t.strictSame(contents(tree), { ...before, 'index.html': links('a.html') }, name);
  }
});

t.test('an interrupted refresh changes nothing, and the next command completes it', async (t) => {
  const site = await serve(t, { '/': links('/a'), '/a': 'old' });
  const { outDir } = await mirror(t, site.url);
  const before = contents(outDir);
  const controller = new AbortController();
  site.routes['/a'] = (_request, response) => response.write('ne', () => controller.abort());
  t.match(await mirror(t, site.url, { outDir, signal: controller.signal }), { outcome: 'interrupted' });
  t.strictSame(contents(outDir), before);
  site.routes['/a'] = 'new';
  t.equal((await mirror(t, site.url, { outDir })).read('/a'), 'new');
});

t.test("somebody else's file is reported and left, and the others are saved", async (t) => {
  const site = await serve(t, { '/': links('/a'), '/a': 'a' });
  const outDir = folder(t);
  const tree = join(outDir, 'tree', hostFolder(site));
  mkdirSync(tree, { recursive: true });
  writeFileSync(join(tree, 'a.html'), 'mine');
  const { errors } = await mirror(t, site.url, { outDir, overrides: { 'plugin.diskwriter.output.folder': 'tree' } });
  t.match(errors, [/1 of 2 files could not be saved:\n.*a\.html exists, and jspider did not write it/]);
  t.equal(readFileSync(join(tree, 'a.html'), 'utf8'), 'mine');
  t.ok(existsSync(join(tree, 'index.html')));
});

t.test('a folder elsewhere needs output.absolute', async (t) => {
  const site = await serve(t, { '/': 'home' });
  const elsewhere = folder(t);
  for (const path of [elsewhere, 'a/../../b']) {
    await t.rejects(
      mirror(t, site.url, { overrides: { 'plugin.diskwriter.output.folder': path } }),
      /output\.absolute=true/,
    );
  }
  await mirror(t, site.url, {
    overrides: { 'plugin.diskwriter.output.folder': elsewhere, 'plugin.diskwriter.output.absolute': true },
  });
  t.strictSame(filesIn(elsewhere), [`${hostFolder(site)}/index.html`, 'manifest.json']);
});

t.test('with memory storage, as in JSpider, several sites can share a folder', async (t) => {
  const options = { outDir: folder(t), overrides: { 'jspider.storage.provider': 'memory' } };
  const [first, second] = [await serve(t, { '/': 'first' }), await serve(t, { '/': links('/') })];
  await mirror(t, first.url, options);
  const { read } = await mirror(t, second.url, options);
  t.strictSame([read(first.url), read(second.url)], ['first', links('index.html')]);
});

t.test('a walled page keeps its file, a damaged body is not copied, and a guess that is gone goes', async (t) => {
  const site = await serve(t, {
    '/': `${links('/private', '/edited')}<script>load("a.png")</script>`,
    '/private': `<title>Private</title><p>Our plans for the year</p>${links('/behind')}`,
    '/behind': 'behind',
    '/edited': 'the first edition',
    '/a.png': typed('image/png', 'png'),
  });
  const { outDir } = await mirror(t, site.url);
  const root = join(outDir, hostFolder(site));
  const { 'a.png': guessed, ...before } = contents(root);
  site.routes['/private'] = '<title>Sign in</title><form><input type=password></form>';
  site.routes['/edited'] = 'the second edition';
  site.routes['/a.png'] = answer(404);
  const listen = (events, { crawl }) =>
    events.on('ResourceFetched', async ({ resource: { url } }) => {
      if (url.endsWith('/edited')) writeFileSync((await crawl.body(url)).file, 'the sec');
    });
  const { errors, resources } = await mirror(t, site.url, { outDir, listen });
  t.strictSame([guessed, resources['/private'].cause], ['png', 'wall']);
  t.match(errors.join(), /edited: .*cut short/);
  t.strictSame(contents(root), before);
});

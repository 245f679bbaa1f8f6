import { answer, links, redirect, typed } from '../../support/site.js';

/** The site behind the stored crawls in this folder. A store names its origin, so the address is fixed. */
export const ADDRESS = { address: '127.0.9.1', port: 18_431 };

const page = (title, ...hrefs) => {
  const fresh = typed('text/html', `<title>${title}</title>${links(...hrefs)}`, {
    etag: `"${title}"`,
    ...(title === 'home' && { 'set-cookie': 'visitor=1' }),
  });
  return (request, response) =>
    (request.headers['if-none-match'] === `"${title}"` ? answer(304) : fresh)(request, response);
};

export const routes = () => ({
  '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /closed'),
  '/': page('home', 'a', 'moved', 'lost', 'closed', 'mailto:shop@example.org'),
  '/a': page('a', 'b'),
  '/b': page('b'),
  '/moved': redirect('/b'),
});

export const PLUGIN = `{
  name: 'titles',
  bodies: true,
  think: (page) => page.emit('titles', { title: page.text.match(/<title>(.*?)</)[1] }),
  async finish({ crawl, emit, output }) {
    emit('runs', { run: crawl.run });
    await output.write('run.txt', String(crawl.run));
  },
}`;

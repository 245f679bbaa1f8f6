// Sites with two editions, so that a refresh finds changed, new and gone pages. `edition.number` says which is served.
import { crc32 } from 'node:zlib';
import { serveApp } from '../../features/login/app.js';
import { json, vueSite } from '../../features/render/sites.js';
import { filesOf } from '../../plugins/javadoc/support.js';
import { pdf } from '../../support/documents.js';
import { answer, links, redirect, serve, typed } from '../../support/site.js';

const PAGES = 240;
const DOCUMENTS = 60;
const LISTS = 12;
const ROUTES = 16;
const LATENCY_MS = 12;

const exists = (page, edition) => (edition.number === 1 ? page < PAGES - 6 : page < PAGES && page % 40 !== 39);
const textOf = (page, edition) => `Part ${page}, in edition ${page % 5 === 0 ? edition.number : 1}.`;

function pageOf(page, edition) {
  const others = [1, 2, 3, page + 1].map((step) => page * 3 + step).filter((other) => exists(other, edition));
  const faults = page % 50 === 7 ? [`/missing${page}`, `/moved${page}`, '/p1#nowhere', `/p${page}?utm_source=a`] : [];
  return `<!doctype html><title>Part ${page}</title><link rel="stylesheet" href="/site.css">
    <nav>${links('/', ...others.map((other) => `/p${other}`), ...faults)}</nav>
    <main><h1>Part ${page}</h1><p>${textOf(page, edition).repeat(12)}</p><img src="/i${page % 9}.svg"></main>`;
}

function routeOf(path, edition) {
  const [, kind, number] = /^\/([a-z]*)(\d*)/.exec(path);
  if (kind === 'site') return typed('text/css', 'body { background: url(/i9.svg) }');
  if (kind === 'i') return typed('image/svg+xml', `<svg xmlns="http://www.w3.org/2000/svg" width="${number}"/>`);
  if (kind === 'moved') return redirect('/p2');
  if (!/^p?$/.test(kind) || !exists(Number(number), edition)) return answer(404);
  const html = pageOf(Number(number), edition);
  const etag = `"${crc32(html)}"`;
  const page = typed('text/html', html, { etag });
  return (request, response) => (request.headers['if-none-match'] === etag ? answer(304) : page)(request, response);
}

const slowly = (route) => (request, response) => setTimeout(route, LATENCY_MS, request, response);

export const plainSite = (t, edition) => serve(t, (target) => slowly(routeOf(target.split('?')[0], edition)));

export function documentsSite(t, edition) {
  const names = Array.from({ length: DOCUMENTS }, (_, number) => `/${number}.pdf`);
  const file = (number) => typed('application/pdf', pdf([[textOf(number, edition)]]));
  return serve(t, (target) =>
    slowly(
      names.includes(target)
        ? file(names.indexOf(target))
        : target === '/'
          ? typed('text/html', links(...names))
          : answer(404),
    ),
  );
}

/** A list of posts, ten to a page. */
export function blogSite(t, edition) {
  const post = (number) =>
    `<article><h2><a href="/p${number}">Part ${number}</a></h2><p>${textOf(number, edition)}</p></article>`;
  return serve(t, (target) => {
    const page = /^\/(?:\?page=(\d+))?$/.exec(target);
    if (!page) return slowly(routeOf(target, edition));
    const number = Number(page[1] ?? 1);
    const posts = Array.from({ length: 10 }, (_, place) => number * 10 + place).filter((one) => exists(one, edition));
    const next = number < LISTS ? `<a rel="next" href="/?page=${number + 1}">Next</a>` : '';
    return slowly(typed('text/html', `<title>Posts</title><main>${posts.map(post).join('')}</main>${next}`));
  });
}

export async function membersSite(t, edition) {
  const chrome = '<a href="/logout">Log out</a>';
  const page = (number) => (request, response) =>
    slowly(typed('text/html', `<title>${number}</title>${chrome}<main><h1>${textOf(number, edition)}</h1></main>`))(
      request,
      response,
    );
  const more = Object.fromEntries(Array.from({ length: PAGES }, (_, number) => [`/m${number}`, page(number)]));
  return serveApp(t, { pages: 0, chrome, more });
}

export function scriptedSite(t, edition) {
  const related = (id) => [id * 2 + 1, id * 2 + 2].filter((other) => other < ROUTES + edition.number);
  return serve(
    t,
    vueSite((id) => json({ name: textOf(id, edition), related: related(id) }, LATENCY_MS)),
  );
}

export async function javadocSite(t, edition) {
  const editions = await Promise.all(['17.jar', '21.jar'].map(filesOf));
  return serve(t, (target) => {
    const path = target.slice(1) || 'index.html';
    const content = editions[edition.number - 1][path];
    const type = path.endsWith('.html') ? 'text/html' : 'application/octet-stream';
    return slowly(content === undefined ? answer(404) : typed(type, content));
  });
}

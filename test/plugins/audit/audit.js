import { crawl } from '../../support/crawl.js';

/** Different words for each seed, and the same for the same one. */
export const words = (seed, count = 220) =>
  Array.from({ length: count }, (_, index) => `${seed.replace(/\W/g, '')}x${index.toString(26)}`).join(' ');

/** A page without a fault, unless a part is given otherwise. A part that is null is left out. */
export function page(name, parts = {}) {
  const {
    lang = ' lang="en"',
    title = `A page about ${name}`.padEnd(40, '!'),
    description = `All about ${name}`.padEnd(90, '!'),
    viewport = '<meta name="viewport" content="width=device-width">',
    head = '',
    h1 = `<h1>${name}</h1>`,
    text = words(name),
    body = '',
  } = parts;
  return `<!doctype html><html${lang}><head>${title === null ? '' : `<title>${title}</title>`}${viewport}${head}
${description === null ? '' : `<meta name="description" content="${description}">`}</head>
<body><nav><a href="/">Home</a></nav><main>${h1}<p>${text}</p></main>
<footer>${body}</footer></body></html>`;
}

export const canonical = (href) => `<link rel="canonical" href="${href}">`;
export const NOINDEX = '<meta name="robots" content="noindex">';

export const sitemap = (origin, paths) =>
  `<urlset>${paths.map((path) => `<url><loc>${origin}${path}</loc></url>`).join('')}</urlset>`;

/** Runs `audit` in this process. `found` maps each check to the sorted paths of its findings. */
export async function audit(t, url, settings = {}, { overrides, ...options } = {}) {
  // A busy machine would make any page slow.
  const own = Object.entries({ 'time.max': 60000, ...settings }).map(([key, value]) => [`plugin.audit.${key}`, value]);
  let printed = '';
  const result = await crawl(t, url, {
    config: 'audit',
    read: ['audit', 'audit.checks', 'audit.mended', 'audit.run', 'pages'],
    overrides: { 'site.retries': 0, ...Object.fromEntries(own), ...overrides },
    async print(texts) {
      for await (const text of texts) printed += text;
    },
    ...options,
  });
  if (result.errors.length > 0) throw new Error(result.errors.join('\n'));
  const short = (address) => address.replace(`${new URL(result.baseUrl).origin}/`, '/');
  const found = {};
  for (const { check, url } of result.records.audit) found[check] = [...(found[check] ?? []), short(url)].sort();
  const pages = Object.fromEntries(result.records.pages.map((row) => [short(row.url), row]));
  return { ...result, found, pages, printed, short };
}

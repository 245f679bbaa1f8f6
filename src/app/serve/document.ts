import { randomUUID } from 'node:crypto';
import type { PageContent } from '../../api/get.js';
import type { Wanted } from './options.js';

/** The `meta` names that clients know under a second name. */
const ALIASES = Object.entries({
  'og:title': 'ogTitle',
  'og:description': 'ogDescription',
  'og:url': 'ogUrl',
  'og:image': 'ogImage',
  'og:audio': 'ogAudio',
  'og:video': 'ogVideo',
  'og:determiner': 'ogDeterminer',
  'og:locale': 'ogLocale',
  'og:site_name': 'ogSiteName',
  'article:tag': 'articleTag',
  'article:section': 'articleSection',
  'article:published_time': 'publishedTime',
  'article:modified_time': 'modifiedTime',
});

export interface PageRequest {
  /** The URL as the caller or a link gave it. */
  sourceURL: string;
  wanted: Wanted;
  /** Keeps a `data:` URL's file, and returns where it is served. */
  keep(dataUrl: string): string;
  /** Why the page is not what was asked for. */
  error?: string;
}

function metadataOf(page: PageContent, { sourceURL, error }: PageRequest): object {
  const { meta } = page;
  const aliased = ALIASES.flatMap(([name, alias]) => (meta[name] ? [[alias, [meta[name]].flat()[0]]] : []));
  const alternates = meta['og:locale:alternate'];
  return {
    ...meta,
    ...Object.fromEntries(aliased),
    ogLocaleAlternate: alternates && [alternates].flat(),
    title: page.title || undefined,
    description: page.description ?? undefined,
    language: page.language ?? undefined,
    author: page.author ?? meta.author,
    sourceURL,
    url: page.url,
    statusCode: page.status,
    contentType: page.contentType ?? undefined,
    numPages: page.pages,
    error,
    scrapeId: randomUUID(),
    proxyUsed: 'basic',
    cacheState: 'miss',
    creditsUsed: 1,
  };
}

function warningOf({ actions, markdown }: PageContent, { wanted, error }: PageRequest): string | undefined {
  if ((wanted.formats.includes('screenshot') || wanted.actions) && !actions) {
    return 'A browser runs no document and no error page, so it has no screenshot and no actions.';
  }
  return markdown === '' && error === undefined
    ? 'The page has no text, or none within includeTags and outside excludeTags.'
    : undefined;
}

/** A page as the API gives it. */
export function documentOf(page: PageContent, asked: PageRequest): object {
  const { wanted, keep } = asked;
  const has = (format: string): true | undefined => wanted.formats.includes(format) || undefined;
  const screenshots = page.actions?.screenshots.map(keep) ?? [];
  const screenshot = has('screenshot') && screenshots.pop();
  return {
    markdown: has('markdown') && page.markdown,
    html: has('html') && (page.html ?? ''),
    rawHtml: has('rawHtml') && (page.rawHtml ?? ''),
    links: has('links') && (page.links ?? []),
    images: has('images') && (page.images ?? []),
    screenshot,
    actions: wanted.actions
      ? page.actions && { ...page.actions, screenshots, pdfs: page.actions.pdfs.map(keep) }
      : undefined,
    warning: warningOf(page, asked),
    metadata: metadataOf(page, asked),
  };
}

/** A stored result again, for another URL that leads to its page. */
export function withSource(json: string, sourceURL: string): object {
  const document = JSON.parse(json);
  return { ...document, metadata: { ...document.metadata, sourceURL, scrapeId: randomUUID() } };
}

/** The JSON of the fields, with stored results as `data`, which are not parsed again. */
export function withData(fields: object, jsons: string[]): string {
  return `${JSON.stringify(fields).slice(0, -1)},"data":[${jsons.join()}]}`;
}

// The bodies of Firecrawl's v2 API. A name or a value that is not here is refused, so nothing is ignored.

import { z } from 'zod';
import { badRequest } from './ApiError.js';

const MOST_WAIT_MS = 60_000;
const MOST_TIMEOUT_MS = 300_000;
const MOST_LINKS = 100_000;
const MOST_BATCH_URLS = 100_000;

const unsupported = (why: string = ''): { error(issue: { input?: unknown }): string } => ({
  error: ({ input }) => `${JSON.stringify(input)?.slice(0, 60)} is not supported${why && `: ${why}`}`,
});

/** For what is not offered. Clients send some of these with their defaults. */
const off = z.literal(false, unsupported()).optional();
const flag = (fallback: boolean): z.ZodDefault<z.ZodBoolean> => z.boolean().default(fallback);
const texts = z.array(z.string().max(2000)).max(1000).default([]);
const headers = z.record(z.string(), z.string());
const selector = z.string().min(1);
const size = z.int().min(1).max(4096);
const url = z.string().trim().min(1).max(8192);

const picture = {
  type: z.literal('screenshot'),
  fullPage: z.boolean().optional(),
  quality: z.int().min(1).max(100).optional(),
  viewport: z.strictObject({ width: size, height: size }).optional(),
};

const FORMATS = ['markdown', 'html', 'rawHtml', 'links', 'images'] as const;
const format = z.preprocess(
  (given) => (typeof given === 'string' ? { type: given } : given),
  z.discriminatedUnion('type', [z.strictObject({ type: z.enum(FORMATS) }), z.strictObject(picture)], {
    error: ({ input }) =>
      `${JSON.stringify((input as { type?: unknown })?.type)} is not supported: the formats are ${FORMATS.join(', ')} and screenshot`,
  }),
);

const action = z.discriminatedUnion(
  'type',
  [
    z.strictObject({
      type: z.literal('wait'),
      milliseconds: z.int().min(0).max(MOST_WAIT_MS).optional(),
      selector: selector.optional(),
    }),
    z.strictObject({ type: z.literal('click'), selector, all: z.boolean().optional() }),
    z.strictObject({ type: z.literal('write'), text: z.string() }),
    z.strictObject({ type: z.literal('press'), key: z.string() }),
    z.strictObject({
      type: z.literal('scroll'),
      direction: z.enum(['up', 'down']).optional(),
      selector: selector.optional(),
    }),
    z.strictObject(picture),
    z.strictObject({ type: z.literal('scrape') }),
    z.strictObject({ type: z.literal('executeJavascript'), script: z.string() }),
    z.strictObject({
      type: z.literal('pdf'),
      format: z.enum(['A0', 'A1', 'A2', 'A3', 'A4', 'A5', 'A6', 'Letter', 'Legal', 'Tabloid', 'Ledger']).optional(),
      landscape: z.boolean().optional(),
      scale: z.number().min(0.1).max(2).optional(),
    }),
  ],
  { error: ({ input }) => `${JSON.stringify((input as { type?: unknown })?.type)} is not supported as an action` },
);

const parser = z.preprocess(
  (given) => (typeof given === 'string' ? { type: given } : given),
  z.strictObject({
    type: z.literal('pdf', unsupported()),
    mode: z.enum(['fast', 'auto'], unsupported('there is no OCR')).optional(),
  }),
);

const location = z
  .strictObject({
    country: z.literal('US', unsupported('requests leave from this machine')).optional(),
    languages: z.array(z.string()).optional(),
  })
  .optional();

/** `origin` and `integration` only name the client. */
const common = { origin: z.string().optional(), integration: z.string().optional(), zeroDataRetention: off };

const parseFields = {
  ...common,
  formats: z.array(format).default([{ type: 'markdown' }]),
  onlyMainContent: flag(true),
  includeTags: texts,
  excludeTags: texts,
  timeout: z.int().min(1).max(MOST_TIMEOUT_MS).optional(),
  parsers: z.array(parser).min(1, 'an empty list is not supported: a PDF always becomes Markdown').optional(),
  removeBase64Images: z.literal(true, unsupported()).optional(),
  headers: headers.default({}),
  skipTlsVerification: z.boolean().optional(),
  fastMode: flag(false),
  blockAds: z.boolean().optional(),
  proxy: z.enum(['basic', 'auto'], unsupported('there is no stealth')).optional(),
  // There is no cache, so each page is as fresh as any of these can ask.
  maxAge: z.number().min(0).optional(),
  storeInCache: z.boolean().optional(),
  mobile: off,
  lockdown: off,
  redactPII: off,
  onlyCleanContent: off,
  checkPromptInjection: off,
};

const scrapeFields = {
  ...parseFields,
  waitFor: z.int().min(0).max(MOST_WAIT_MS).default(0),
  actions: z.array(action).max(50).default([]),
  location,
};

const webhook = z.preprocess(
  (given) => (typeof given === 'string' ? { url: given } : given),
  z.strictObject({
    url,
    headers: headers.default({}),
    metadata: z.record(z.string(), z.unknown()).default({}),
    events: z.array(z.enum(['started', 'page', 'completed', 'failed'])).optional(),
  }),
);

const job = { webhook: webhook.optional(), maxConcurrency: z.int().min(1).max(10_000).optional() };
const sitemap = z.enum(['include', 'skip', 'only']).default('include');

export const PARSE = z.strictObject(parseFields);
export const SCRAPE = z.strictObject({ url, ...scrapeFields });

export const BATCH = z.strictObject({
  ...scrapeFields,
  ...job,
  urls: z.array(z.string()).min(1).max(MOST_BATCH_URLS),
  ignoreInvalidURLs: flag(true),
});

export const CRAWL = z.strictObject({
  ...common,
  ...job,
  url,
  sitemap,
  limit: z.int().min(1).default(10_000),
  maxDiscoveryDepth: z.int().min(0).optional(),
  includePaths: texts,
  excludePaths: texts,
  regexOnFullURL: flag(false),
  crawlEntireDomain: flag(false),
  allowSubdomains: flag(false),
  allowExternalLinks: flag(false),
  ignoreQueryParameters: flag(false),
  deduplicateSimilarURLs: flag(true),
  ignoreRobotsTxt: off,
  delay: z.number().min(0).max(3600).optional(),
  scrapeOptions: z.strictObject(scrapeFields).prefault({}),
});

export const MAP = z.strictObject({
  ...common,
  url,
  sitemap,
  location,
  headers: headers.default({}),
  search: z.string().optional(),
  includeSubdomains: flag(true),
  ignoreQueryParameters: flag(true),
  ignoreCache: z.boolean().optional(),
  limit: z.int().min(1).max(MOST_LINKS).default(5000),
  timeout: z.int().min(1).max(MOST_TIMEOUT_MS).optional(),
});

export type ScrapeOptions = z.output<typeof PARSE> & Partial<z.output<typeof SCRAPE>>;
export type BatchRequest = z.output<typeof BATCH>;
export type CrawlRequest = z.output<typeof CRAWL>;
export type MapRequest = z.output<typeof MAP>;
export type WebhookRequest = z.output<typeof webhook>;

function describe(issue: z.core.$ZodIssue): string {
  const path = issue.path.join('.');
  if (issue.code !== 'unrecognized_keys') return `${path || 'The body'}: ${issue.message}`;
  return issue.keys.map((key) => `${path && `${path}.`}${key} is not supported`).join('; ');
}

/** Clients in some languages send null for what they leave out. */
function withoutNulls(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null || depth === 0) return value;
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, depth - 1));
  const given = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(
    given.map(([name, field]) => [name, name === 'metadata' ? field : withoutNulls(field, depth - 1)]),
  );
}

export function readRequest<Schema extends z.ZodType>(schema: Schema, json: string): z.output<Schema> {
  let body: unknown;
  try {
    body = JSON.parse(json);
  } catch {
    throw badRequest('The request is no valid JSON.');
  }
  const { data, error } = schema.safeParse(withoutNulls(body, 4));
  if (error) throw badRequest(`${error.issues.slice(0, 5).map(describe).join('; ')}.`);
  return data;
}

import type { UntypedConfig } from '../api/schema.js';
import type { ModuleRef } from '../config/components/importModule.js';
import type { FeatureData } from '../model/featureData.js';
import type { Mount, Payload } from '../model/fetching.js';
import type { RequestDetails } from '../model/requests.js';
import type { Base } from '../model/rows.js';
import type { Packed } from '../model/threads/packed.js';
import { packHeaders, packPayload, unpackHeaders, unpackPayload, whole } from '../model/threads/packed.js';

export interface ThinkerSetup {
  mount: Mount | null;
  /** The names of the features that are on. */
  features: string[];
  /** The plugins that have `think` or `work`. `index` is a plugin's place among all of the crawl's plugins. */
  plugins: { index: number; name: string; ref: ModuleRef; config: UntypedConfig; types: string[] }[];
}

export interface PageTask {
  type: 'page';
  url: string;
  /** Absent for a plain GET. */
  request?: RequestDetails;
  site: string;
  status: number;
  mime: string;
  headers: Record<string, string>;
  /** Absent when only the headers are to be read. */
  payload?: Payload;
  data?: unknown;
  /** For a style sheet: the encoding of the page that links to it. */
  referrerEncoding?: string;
  depth: number;
  checkOnly: boolean;
  maybeSitemap: boolean;
  /** The response is of no use unless it is a sitemap. */
  isGuess?: true;
  /** The sitemaps that robots.txt names, which are followed as if this page linked to them. If empty, one is guessed. */
  sitemaps?: string[];
  base: Base;
  strippedParams: string[] | undefined;
  maxBytes: number;
  /** The user agent that nofollow directives must address; null when they are not obeyed. */
  userAgent: string | null;
  /** Whether a plugin or the library's caller reads or keeps the page. */
  isKept: boolean;
  /** Whether the library's caller gets the page. */
  returnsBody: boolean;

  features?: FeatureData;
  /** Set when the payload is what a browser made of the page. `tree` is its `LiveTree` as JSON. */
  rendered?: { tree: string; destinations: string[]; askingLinks: string[]; asksPassword: boolean };
  /** Of a page that a browser ran, even if it is read as it was served. */
  scriptErrors?: string[];
}

/** In place of a parse result, when a feature has kept a page from being read. */
export interface Intercepted<Value = unknown> {
  intercepted: Value;
  /** The body's size and checksum, where it came compressed. */
  measured: { size: number; checksum: number } | undefined;
}

export interface WorkTask {
  type: 'work';
  /** A plugin's `index`, or a feature's name. */
  worker: number | string;
  input: unknown;
}

export type ThinkerTask = PageTask | WorkTask;

/** The input of one piscina task, which returns the results of at least its first task, in order. */
export interface Batch {
  tasks: (Packed | WorkTask)[];
  /** The memory of a `Progress`, for a batch whose tasks have time limits. */
  progress?: SharedArrayBuffer;
  /** On threads that several crawls share, in place of the thread's own. */
  setup?: ThinkerSetup;
}

export type ThinkResult<Value = unknown> = { value: Value } | { error: string; pastLimit?: boolean };

// biome-ignore format: the two lists are to be compared by eye
export function packTask(task: PageTask): Packed {
  return [task.url, task.request, task.site, task.status, task.mime, packHeaders(task.headers),
    packPayload(task.payload), task.data,
    task.referrerEncoding, task.depth, task.checkOnly, task.maybeSitemap, task.sitemaps, task.base, task.strippedParams,
    task.maxBytes, task.userAgent, task.isKept, task.returnsBody, task.features, task.rendered, task.isGuess,
    task.scriptErrors];
}

// biome-ignore format: as above
export function unpackTask(values: Packed): PageTask {
  return whole<PageTask>({ type: 'page', url: values[0], request: values[1], site: values[2], status: values[3],
    mime: values[4], headers: unpackHeaders(values[5]), payload: unpackPayload(values[6]),
    data: values[7], referrerEncoding: values[8],
    depth: values[9], checkOnly: values[10], maybeSitemap: values[11], sitemaps: values[12], base: values[13],
    strippedParams: values[14], maxBytes: values[15], userAgent: values[16], isKept: values[17],
    returnsBody: values[18], features: values[19], rendered: values[20], isGuess: values[21],
    scriptErrors: values[22] });
}

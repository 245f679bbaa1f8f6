import type { MessagePort } from 'node:worker_threads';
import type { UntypedConfig } from '../api/schema.js';
import type { ModuleRef } from '../config/components/importModule.js';
import type { FeatureData } from '../model/featureData.js';
import type { Bodies, Mount, Payload } from '../model/fetching.js';
import type { RequestDetails } from '../model/requests.js';
import type { Base } from '../model/rows.js';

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
  /** Whether the parse result is to carry the decoded body. */
  returnsBody: boolean;
  features?: FeatureData;
  /** Set when the payload is what a browser made of the page. */
  rendered?: { destinations: string[]; askingLinks: string[]; warnings: string[] };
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

/** `held` is the id of a page's body that travels apart from its task: in the batch's `ports` or `bodies`. */
export type ThinkerTask = (PageTask & { held?: number }) | WorkTask;

/** The input of one piscina task. */
export interface Batch {
  tasks: ThinkerTask[];
  /** Each port brings one spider's `Bodies`, or closes if that spider has died. */
  ports: MessagePort[];
  /** The bodies that an earlier batch returned unread. */
  bodies: Bodies;
  /** The memory of a `Progress`, for a batch whose tasks have time limits. */
  progress?: SharedArrayBuffer;
}

export type ThinkResult<Value = unknown> = { value: Value } | { error: string; pastLimit?: boolean } | { noBody: true };

/** What a batch returns. A batch that runs long returns early, so that fast pages do not wait for many slow ones. */
export interface BatchResult {
  /** The results of the first tasks, in order. There is at least one, unless the batch was empty. */
  results: ThinkResult[];
  /** The bodies of the tasks that were not started. */
  unread: Bodies;
}

import { availableParallelism } from 'node:os';
import { LONGEST_TIMER_MS } from '../model/timers.js';
import { packageVersion } from '../model/version.js';
import {
  basicUser,
  existingFile,
  headerValue,
  hostAlone,
  parameterNames,
  serverUrl,
  storageProvider,
} from './constraints.js';
import { between, type Constraint, type Schema } from './formats.js';

/** A key's entry in convict's schema. docs/configuration.md shows each `default` and `doc`. */
export interface Key<T = unknown> extends Schema {
  default: T;
  doc: string;
  /** The key's value is checked only if it is used, so that an upper layer or another key can set a wrong one aside. */
  checkedOnUse?: boolean;
}

export type Keys = Record<string, Key>;

/** A key without a default may be null. */
type Or<T, Fallback> = Fallback extends null ? T | null : T;

export function flag<Fallback extends boolean | null>(fallback: Fallback, doc: string): Key<Or<boolean, Fallback>> {
  return { format: Boolean, default: fallback as Or<boolean, Fallback>, doc };
}

export function whole<Fallback extends number | null>(
  fallback: Fallback,
  constraint: Constraint<number>,
  doc: string,
): Key<Or<number, Fallback>> {
  return { format: 'int', constraint, default: fallback as Or<number, Fallback>, doc };
}

export function text<Fallback extends string | null>(
  fallback: Fallback,
  doc: string,
  more?: Partial<Key>,
): Key<Or<string, Fallback>> {
  return { format: String, ...more, default: fallback as Or<string, Fallback>, doc };
}

const NATURAL = between(0);
const POSITIVE = between(1);
const MILLISECONDS = between(1, LONGEST_TIMER_MS);
const FETCHES = between(1, 10_000);
const THREADS = between(1, 256);
export const SECRET = { sensitive: true };

export const MONITOR_ENABLED = flag(true, 'Whether that monitor sends events, which the live view needs.');
export const MONITOR_INTERVAL = whole(250, MILLISECONDS, 'The time between its events.');
const LIST_COUNT = whole(null, NATURAL, 'The [length](#extending) of that list.');
const RULE_SETTING = text(null, 'A setting of rule `N`.');
const FILTERS_ENABLED = flag(true, 'Whether the filters below apply.');
const COMMON_FILTER = text(null, 'The filter for that group of events, for all plugins.');
const OWN_FILTER = text(null, 'The filter for that group of events, for this plugin.');
const JAVA_ONLY = text(null, "Accepted from Java JSpider's files, without effect.");

// In a key, N stands for a number and * for any name.

export const GENERAL_KEYS = {
  'jspider.extends': text(null, 'The job or folder to start from.'),
  'jspider.userAgent': text(`JSpider/${packageVersion()}`, 'The User-Agent header.', { constraint: headerValue }),
  'jspider.threads.spiders.count': whole(64, FETCHES, 'Fetches at once, in all.'),
  'jspider.threads.spiders.workers': whole(
    Math.min(4, Math.ceil(availableParallelism() / 4)),
    THREADS,
    'Threads that carry the fetches: one per four cores, at most four.',
  ),
  'jspider.threads.thinkers.count': whole(
    null,
    THREADS,
    'Threads that parse: two fewer than the cores, from one to eight. When a plugin thinks, two cores get two.',
  ),
  'jspider.threads.spiders.monitoring.enabled': MONITOR_ENABLED,
  'jspider.threads.thinkers.monitoring.enabled': MONITOR_ENABLED,
  'jspider.taskscheduler.monitoring.enabled': MONITOR_ENABLED,
  'jspider.threads.spiders.monitoring.interval': MONITOR_INTERVAL,
  'jspider.threads.thinkers.monitoring.interval': MONITOR_INTERVAL,
  'jspider.taskscheduler.monitoring.interval': MONITOR_INTERVAL,
  'jspider.credentials.hosts': text(null, 'The hosts that get the [credentials](#secrets), separated by commas.'),
  'jspider.params.strip': text(
    null,
    '[Parameters to strip](crawling.md#stripping-parameters), separated by commas. `*` matches any text. Layers add up.',
    { constraint: parameterNames },
  ),
  'jspider.data': text(
    null,
    'A body to POST to the starting points: JSON if it parses as an object or a list, else a form.',
    SECRET,
  ),
  'jspider.limit.pages': whole(null, POSITIVE, 'The most URLs to fetch.'),
  'jspider.limit.time': whole(null, MILLISECONDS, 'The time after which the crawl stops.'),
  'jspider.incomplete.max': whole(
    0,
    between(0, 100),
    'The percentage of wanted pages that may be missing while the run exits 0.',
  ),
  'jspider.privateAddresses.allow': flag(
    false,
    'Whether a crawl of a public site may request [private addresses](web.md#safety).',
  ),
  'jspider.storage.provider': text(
    null,
    '`sqlite`, `memory` or `postgres`. Without it, `postgres` if there is a URL, else `sqlite`.',
    { constraint: storageProvider, checkedOnUse: true },
  ),
  'jspider.storage.config.url': text(null, 'A `postgres://` URL.', {
    ...SECRET,
    constraint: serverUrl('postgres', 'postgresql', 'jdbc'),
  }),
  'jspider.storage.config.crawl': text(
    null,
    "The crawl's name in a shared database. Without it, one made of base URL and configuration.",
  ),
  'jspider.proxy.use': flag(null, "`false` for no [proxy](web.md#proxies), not even the environment's."),
  'jspider.proxy.host': text(null, "The proxy's name or address.", {
    ...SECRET,
    constraint: hostAlone,
    checkedOnUse: true,
  }),
  'jspider.proxy.port': whole(null, between(1, 65_535), 'Its port.'),
  'jspider.proxy.authenticate': flag(null, 'Whether to log in to it. Without it, true if there is a user.'),
  'jspider.proxy.user': text(null, 'Its credentials.', SECRET),
  'jspider.proxy.password': text(null, 'Its credentials.', SECRET),
  'jspider.rules.spider.N.class': text(null, 'A spider rule for every site.'),
  'jspider.rules.parser.N.class': text(null, 'A parser rule for every site.'),
  'jspider.rules.spider.N.config.*': RULE_SETTING,
  'jspider.rules.parser.N.config.*': RULE_SETTING,
  'jspider.rules.spider.count': LIST_COUNT,
  'jspider.rules.parser.count': LIST_COUNT,
  'jspider.taskscheduler.provider': JAVA_ONLY,
  'jspider.log.provider': JAVA_ONLY,
  'jspider.storage.config.driver': JAVA_ONLY,
  'jspider.storage.config.user': { ...JAVA_ONLY, ...SECRET },
  'jspider.storage.config.password': { ...JAVA_ONLY, ...SECRET },
};

export const ROLE_KEYS = {
  'jspider.site.config.base': text('base', "The NAME of the base site's file."),
  'jspider.site.config.default': text('default', "The NAME of every other site's file."),
};

export const SITE_KEYS = {
  'site.handle': flag(
    null,
    'Whether to crawl the site. Without it, the base site is crawled, and another gets only the requests of a link check.',
  ),
  'site.assets': flag(false, 'Whether to fetch assets from a site that is not crawled.'),
  'site.userAgent': text(null, 'Replaces `jspider.userAgent`.', { constraint: headerValue }),
  'site.header.*': text(null, 'A request header, such as `site.header.Accept-Language`.', {
    ...SECRET,
    constraint: headerValue,
  }),
  'site.auth.user': text(null, 'Basic authentication.', { ...SECRET, constraint: basicUser, checkedOnUse: true }),
  'site.auth.password': text(null, 'Basic authentication.', SECRET),
  'site.proxy.use': flag(true, 'Whether its requests go through the proxy.'),
  'site.cookies.use': flag(true, 'Whether to keep and send its cookies.'),
  'site.http2': flag(false, 'Whether to offer HTTP/2, with HTTP/1.1 as the fallback.'),
  'site.tls.ca': text(null, 'A PEM file of certificates to trust.', {
    format: 'path',
    constraint: existingFile,
    checkedOnUse: true,
  }),
  'site.tls.verify': flag(true, 'Whether to verify its certificate.'),
  'site.robotstxt.fetch': flag(true, 'Whether to fetch robots.txt.'),
  'site.robotstxt.obey': flag(true, 'Whether to obey it.'),
  'site.nofollow.obey': flag(true, 'Whether to obey `nofollow` in meta robots and X-Robots-Tag.'),
  'site.nofollow.links': flag(
    null,
    'Whether `rel=nofollow` stops a link. Without it, true with `site.login.url` or `site.cookies.file`.',
  ),
  'site.sitemaps.use': flag(true, "Whether to read the base site's sitemaps."),
  'site.threads.spiders.count': whole(4, FETCHES, 'The most fetches at once.'),
  'site.threads.thinkers.count': whole(null, THREADS, 'The most thinkers that its pages may hold.'),
  'site.throttle.provider': text('Adaptive', 'Its [throttle](#throttles).'),
  'site.throttle.config.*': text(null, 'A setting of the throttle.'),
  'site.timeout': whole(30_000, MILLISECONDS, 'The longest time without a byte.'),
  'site.deadline': whole(
    null,
    MILLISECONDS,
    'The longest time for a whole request. Without it, progress extends the time.',
  ),
  'site.retries': whole(2, between(0, 100), 'Further tries after 408, 429, 5xx or a connection fault.'),
  'site.wait.max': whole(300_000, between(0, LONGEST_TIMER_MS), 'The longest Retry-After or Crawl-delay to sit out.'),
  'site.refresh.after': whole(0, NATURAL, 'In a refresh, a good copy younger than this is not asked for again.'),
  'site.redirects.max': whole(20, NATURAL, 'The most redirects in a row.'),
  'site.depth.max': whole(100_000, NATURAL, 'The most links from the base URL.'),
  'site.url.max': whole(8192, POSITIVE, 'The most characters in a URL.'),
  'site.parse.max': whole(32 * 2 ** 20, between(1, 500 * 2 ** 20), 'The most decoded bytes to parse (32 MiB).'),
  'site.parse.timeout': whole(
    60_000,
    MILLISECONDS,
    'The longest time for plugins to think about one page, or for one call of `work`.',
  ),
  'site.download.max': whole(16 * 2 ** 30, POSITIVE, 'The most bytes of one response (16 GiB).'),
  'site.traps.repeats': whole(8, POSITIVE, 'The most times that a segment may repeat in a path.'),
  'site.traps.queries': whole(1_000_000, POSITIVE, 'The most query variants of one path.'),
  'site.rules.spider.N.class': text(null, 'A spider rule of its own.'),
  'site.rules.parser.N.class': text(null, 'A parser rule of its own.'),
  'site.rules.spider.N.config.*': RULE_SETTING,
  'site.rules.parser.N.config.*': RULE_SETTING,
  'site.rules.spider.count': LIST_COUNT,
  'site.rules.parser.count': LIST_COUNT,
};

export const PLUGIN_LIST_KEYS = {
  'jspider.plugin.N.config': text(null, 'A plugin: the NAME of `plugins/NAME.properties`.'),
  'jspider.plugin.count': LIST_COUNT,
  'jspider.filter.enabled': FILTERS_ENABLED,
  'jspider.filter.engine': COMMON_FILTER,
  'jspider.filter.monitoring': COMMON_FILTER,
  'jspider.filter.spider': COMMON_FILTER,
};

export const PLUGIN_KEYS = {
  'plugin.class': text(null, 'A shipped name, a file or a package. Without it, or without this file, NAME.'),
  'plugin.config.*': text(null, "The plugin's settings. See [Plugins](plugins.md)."),
  'plugin.filter.enabled': FILTERS_ENABLED,
  'plugin.filter.engine': OWN_FILTER,
  'plugin.filter.monitoring': OWN_FILTER,
  'plugin.filter.spider': OWN_FILTER,
};

import type { Within } from '../../../api/engine.js';
import type { Candidate, Rule, RuleAnswer } from '../../../api/rule.js';
import type { ConfigSchema, SettingSchema } from '../../../api/schema.js';
import { bareHost } from '../../../model/base.js';
import { folderOf, pathOf } from '../../../model/folders.js';
import { pathFilter } from '../../pathFilter.js';
import { ignoreIf } from './answers.js';

type Config = Required<Omit<Within, 'include' | 'exclude' | 'depth'>> &
  Record<'include' | 'exclude', Record<string, string> | undefined> & { depth: number | null };

/** What the rule keeps for one crawl: its compiled patterns, and the first URL of each path. */
const states = new WeakMap<Config, { passes(url: string): boolean; firsts: Map<string, string> }>();

const flag = (doc: string): SettingSchema => ({ format: Boolean, default: false, doc });
const patterns = (doc: string): ConfigSchema => ({ '*': { format: 'regex', default: null, doc } });

/** A last segment without an extension counts as a folder. */
function folderAt(url: string): string {
  const path = pathOf(url);
  return /\/$|\.[a-z]\w{1,4}$/i.test(path) ? folderOf(path) : `${path}/`;
}

function placeRefusal(candidate: Candidate, { below, subdomains, external }: Config): RuleAnswer {
  const { url, referrer, baseUrl, typedUrl, baseSite, isRedirected } = candidate;
  const isOwn = (one: string): boolean =>
    new URL(one).host.replace(/^www\./, '') === new URL(baseUrl).host.replace(/^www\./, '') ||
    (subdomains && bareHost(one).endsWith(`.${bareHost(baseUrl)}`));
  if (!baseSite && !isOwn(url)) {
    return ignoreIf(!(external && (isRedirected || isOwn(referrer as string))), 'on another site');
  }
  const folders = [typedUrl, baseUrl].map(folderAt);
  return ignoreIf(below && !folders.some((folder) => `${pathOf(url)}/`.startsWith(folder)), `not below ${folders[0]}`);
}

export const within: Rule<Config> = {
  name: 'Within',
  config: {
    below: flag("Whether a page must lie below the base URL's path."),
    subdomains: flag("Whether the base site's subdomains count as the site."),
    external: flag("Whether the other sites' pages that the site links to pass."),
    sitemapOnly: flag('Whether a page must be in a sitemap.'),
    queries: {
      format: ['all', 'first', 'none'],
      default: 'all',
      doc: 'Which of the URLs with a query pass, for each path.',
    },
    depth: { format: 'nat', default: null, doc: 'The most links from the base URL, for a page that no sitemap names.' },
    include: patterns('A path must match one of these.'),
    exclude: patterns('A path must match none of these.'),
    wholeUrl: flag('Whether the patterns are looked for in the whole URL.'),
  },
  decide(candidate, config): RuleAnswer {
    const { url, kind, referrer, depth, isSitemap, inSitemap } = candidate;
    const [include, exclude] = [config.include, config.exclude].map((given) =>
      Object.values(given ?? {}).filter(Boolean),
    );
    const state = states.get(config) ?? { passes: pathFilter({ ...config, include, exclude }), firsts: new Map() };
    states.set(config, state);
    const [path] = url.split('?', 1);
    const isFirst = (): boolean => (state.firsts.get(path) ?? state.firsts.set(path, url).get(path)) === url;

    if (referrer === null && config.queries === 'first') isFirst();
    if (referrer === null || isSitemap) return undefined;
    return (
      ignoreIf(kind === 'asset', 'the job needs no assets') ??
      placeRefusal(candidate, config) ??
      ignoreIf(config.sitemapOnly && !inSitemap, 'in no sitemap') ??
      ignoreIf(!inSitemap && depth > (config.depth ?? depth), `more than ${config.depth} links from the base URL`) ??
      ignoreIf(!state.passes(url), 'the patterns leave it out') ??
      ignoreIf(config.queries === 'none' && path !== url, 'it has a query') ??
      ignoreIf(config.queries === 'first' && !candidate.isRedirected && !isFirst(), 'its path has been asked for')
    );
  },
};

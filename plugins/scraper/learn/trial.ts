// The scraper in a trial crawl: it makes a plan of the first page, and asks for a few of its items' pages.

import { type Page, select } from '../../../src/index.js';
import { ITEMS, type Item, type Values } from '../collections.js';
import { bodyOf } from '../scrapeJson.js';
import { HTML, scrapePage, XML } from '../scrapePage.js';
import { NO_PAGING, type ScraperConfig } from '../settings.js';
import type { Sample } from './details.js';
import { learnFeed } from './learnFeed.js';
import { learnJson } from './learnJson.js';
import { learnPage } from './learnPage.js';
import { learnScripts } from './learnScripts.js';
import { Outline } from './Outline.js';
import { type Plan, type Refusal, withDefaults } from './plan.js';
import { spread } from './statistics.js';
import { readPage } from './subject.js';

export const PLANS = 'scraper.plans';
export const SAMPLES = 'scraper.samples';
const MOST_SAMPLES = 3;
const FEED_LINK = 'link[rel=alternate][type~=(rss|atom)\\+xml]:not([href*=comments]):not([title*=comments])';
const FILE = /\.(?!(?:[sx]?html?|php\d?|aspx?|jsp|cfm|cgi|pl|do|action)$)(?:[a-z][a-z\d]{1,4}|7z)$/i;
export const BY_HAND = 'Name a value on it with --example NAME=TEXT, or a field with --field NAME=SELECTOR.';

type TrialRole = { scraper: 'sample'; listed: Values } | { scraper: 'feed' };

function learnHtml(page: Page, config: ScraperConfig): Plan | Refusal {
  const outline = new Outline(page.root, page);
  const plan = learnPage(readPage(outline, config.locale), config);
  const saysLittle =
    !plan || (config.item === null && 'field' in plan && Object.keys(plan.field).length <= 2 && !plan.field.text);
  const embedded = saysLittle ? learnScripts(outline, page, config.example) : undefined;
  const found = embedded ?? plan;
  if (found) return found;
  // The feed of a whole site does not stand for one of its pages.
  const isOwn = (feed: string): boolean => feed.startsWith(page.url.replace(/index\.\w+$/, ''));
  const feed = page.resolve(select(page.root, FEED_LINK)[0]?.attribs.href ?? page.url);
  if (feed && feed !== page.url && isOwn(feed))
    page.follow(feed, { probe: true, data: { scraper: 'feed' } satisfies TrialRole });
  const scripts =
    page.rendered || select(page.root, 'script').length === 0 ? '' : ' If scripts write its content, add --render.';
  return { refusal: `${page.url} has no list, and is no product, article or thread.${scripts} ${BY_HAND}` };
}

function planOf(page: Page, config: ScraperConfig, role: TrialRole | undefined): Plan | Refusal {
  if (XML.test(page.mime)) return learnFeed(page, config.example, role ? `${FEED_LINK}, ` : '');
  const json = role ? undefined : bodyOf(page);
  if (json) return learnJson(page, json.top, config.example, config.json);
  return HTML.test(page.mime) && !role
    ? learnHtml(page, config)
    : { refusal: `${page.url} is ${page.mime}. The scraper reads HTML, JSON and feeds.` };
}

/** The page, but for the items that are emitted, which `items` also gets. */
function watched(page: Page, items: Item[]): Page {
  const emit: Page['emit'] = (collection, record) => {
    if (collection === ITEMS) items.push(record as Item);
    page.emit(collection, record);
  };
  return new Proxy(page, { get: (_, key: keyof Page) => (key === 'emit' ? emit : page[key]) });
}

export function tryPage(page: Page, config: ScraperConfig): void {
  page.skipLinks();
  const role = page.data as TrialRole | undefined;
  if (role?.scraper === 'sample') {
    if (HTML.test(page.mime))
      page.emit(SAMPLES, {
        url: page.url,
        base: page.resolve('') ?? page.url,
        html: page.text,
        listed: role.listed,
      } satisfies Sample);
    return;
  }
  const plan = planOf(page, config, role);
  if (!(role && 'refusal' in plan)) page.emit(PLANS, plan);
  if ('refusal' in plan) return;
  const items: Item[] = [];
  const field = { ...withDefaults(plan.field), ...config.field };
  const { next: _, ...settings } = plan.settings;
  scrapePage(watched(page, items), {
    ...config,
    ...settings,
    locale: settings.locale ?? config.locale,
    field,
    match: null,
    follow: NO_PAGING,
    expect: ['_url'],
    detail: { select: null, field: {} },
  });
  const linked = plan.detail ? items.filter(({ url }) => typeof url === 'string') : [];
  const pages = linked.filter(
    ({ url }) => page.isBaseSite(url as string) && !FILE.test(new URL(url as string).pathname),
  );
  if (pages.length < linked.length * 0.8) return;
  for (const listed of spread(pages, MOST_SAMPLES))
    page.follow(listed.url as string, { probe: true, data: { scraper: 'sample', listed } satisfies TrialRole });
}

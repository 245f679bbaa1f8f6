// The scraper in a trial crawl: `think` makes a plan of the first page and asks for a few of its items' pages, and
// `finish` completes the plan from those.

import { type Page, type PluginContext, select } from '../../../src/index.js';
import { ITEMS, type Item, SETTINGS, type Values } from '../collections.js';
import { bodyOf } from '../scrapeJson.js';
import { HTML, isFilled, scrapePage, XML } from '../scrapePage.js';
import { NO_PAGING, type ScraperConfig } from '../settings.js';
import { describePlan } from './describe.js';
import { type Sample, withDetails } from './details.js';
import { learnFeed } from './learnFeed.js';
import { learnJson } from './learnJson.js';
import { learnPage } from './learnPage.js';
import { learnScripts } from './learnScripts.js';
import { Outline } from './Outline.js';
import { type Plan, type Refusal, withDefaults, withoutDefaults } from './plan.js';
import { spread } from './statistics.js';
import { readPage } from './subject.js';

const PLANS = 'scraper.plans';
const SAMPLES = 'scraper.samples';
const MOST_SAMPLES = 3;
const SHOWN_ROWS = 3;
const FEED_LINK = 'link[rel=alternate][type~=(rss|atom)\\+xml]:not([href*=comments]):not([title*=comments])';
const FILE = /\.(?!(?:[sx]?html?|php\d?|aspx?|jsp|cfm|cgi|pl|do|action)$)(?:[a-z][a-z\d]{1,4}|7z)$/i;
const BY_HAND = 'Name a value on it with --example NAME=TEXT, or a field with --field NAME=SELECTOR.';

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

function settingsOf(
  { settings: { next, ...settings }, field, detail }: Plan,
  expect: string[],
  given: ScraperConfig,
): Record<string, string> {
  const isGiven = (name: string): boolean => name in given.field || name in given.detail.field;
  const flat = (prefix: string, fields: Plan['field']): [string, unknown][] =>
    Object.entries(fields).flatMap(([name, field]) => {
      const keys = withoutDefaults(field);
      // A field that reads the item's own text needs a line too.
      return isGiven(name)
        ? []
        : (keys.length > 0 ? keys : [['type', 'text']]).map(([key, value]): [string, unknown] => [
            `${prefix}.${name}.${key}`,
            value,
          ]);
    });
  const pairs: [string, unknown][] = [
    ...Object.entries(settings),
    ['next.json', next?.json],
    ['next.param', next?.param],
    ...flat('field', field),
    ['detail.select', detail?.select],
    ...flat('detail.field', detail?.field ?? {}),
    ['expect', expect.join()],
  ];
  // A page must not make a setting read the environment.
  return Object.fromEntries(
    pairs.flatMap(([key, value]) =>
      value === null || value === undefined || String(value).includes('${') ? [] : [[key, String(value)]],
    ),
  );
}

async function all<T>(records: AsyncIterable<T>): Promise<T[]> {
  const list: T[] = [];
  for await (const record of records) list.push(record);
  return list;
}

export async function finishTrial({ crawl, config, log, emit, fail }: PluginContext<ScraperConfig>): Promise<void> {
  const plans = await all(crawl.records<Plan | Refusal>(PLANS));
  const first = plans.find((plan) => 'field' in plan) ?? plans[0];
  if (!first || 'refusal' in first) return fail(first?.refusal ?? `${crawl.baseUrl} gave no page to learn from.`);
  const samples = (await all(crawl.records<Sample>(SAMPLES))).sort((a, b) => a.url.localeCompare(b.url));
  const unfound = Object.entries(config.example).filter(
    ([name]) => first.unfound?.includes(name) ?? !(name in first.field),
  );
  const plan = withDetails(first, samples, Object.fromEntries(unfound));
  const missed = unfound.filter(([name]) => !plan.detail?.field[name]);
  for (const [name, text] of missed)
    fail(
      `The example ${name}=${text} is not on ${crawl.baseUrl}${first.detail ? ' in any of its items' : ''}. Copy it as the page shows it.`,
    );
  const items = await all(crawl.records<Item>(ITEMS));
  const columns = Object.keys(items[0] ?? {}).filter((name) => name !== '_url');
  if (items.length === 0) fail(`Nothing could be read from ${crawl.baseUrl}. ${BY_HAND}`);
  if (items.length === 0 || missed.length > 0) return;
  const isSteady = (name: string): boolean => items.filter((item) => isFilled(item[name])).length >= items.length * 0.9;
  const usual = [
    ...columns.filter((name) => name in plan.field && isSteady(name)),
    ...Object.keys(plan.detail?.field ?? {}),
  ].filter((name) => /^(title|url|price|sku|date|author|text)$/.test(name) || name in config.example);
  const settings = settingsOf(
    plan,
    usual.length > 0
      ? usual
      : columns
          .filter((name) => !name.includes(','))
          .sort((a, b) => Number(isSteady(b)) - Number(isSteady(a)))
          .slice(0, 1),
    config,
  );
  emit(SETTINGS, settings);
  log.info(describePlan(plan, crawl.baseUrl, items.length, items.slice(0, SHOWN_ROWS)));
}

// Completes a trial's plan from the items' pages, and turns it into settings.
import type { PluginContext } from '../../../src/index.js';
import { ITEMS, type Item, SETTINGS } from '../collections.js';
import { isFilled } from '../scrapePage.js';
import type { ScraperConfig } from '../settings.js';
import { describePlan } from './describe.js';
import { type Sample, withDetails } from './details.js';
import { type Plan, type Refusal, withoutDefaults } from './plan.js';
import { BY_HAND, PLANS, SAMPLES } from './trial.js';

const SHOWN_ROWS = 3;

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

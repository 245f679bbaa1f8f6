import type { Item } from '../collections.js';
import { NO_PAGING } from '../settings.js';
import type { FoundField, Plan } from './plan.js';

const LONGEST_VALUE = 60;
const PARTS = { all: '', own: 'own text', after: 'following text', above: 'above the item' };

function sourceOf({ select, jsonld, json, attr, part, regex, type }: FoundField): string {
  const how = [attr && `attribute ${attr}`, part && PARTS[part], regex && `regex ${regex}`, type !== 'text' && type];
  const notes = how.filter(Boolean).join(', ');
  return `${jsonld ? `JSON-LD ${jsonld}` : (select ?? json ?? 'the item')}${notes && `  (${notes})`}`;
}

function shortened(value: unknown): string {
  const text = (typeof value === 'string' ? value : JSON.stringify(value)).replace(/\s+/g, ' ');
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : text;
}

/** What was chosen, and the first rows. */
export function describePlan(
  { kind, settings, field, detail, choices = [] }: Plan,
  url: string,
  count: number,
  rows: Item[],
): string {
  const { item, table, script, json, follow, next } = settings;
  const lines = [
    ['items', item ?? table ?? (script ? `${json} in ${script}` : json)],
    ['next page', next?.json ?? (follow === NO_PAGING ? undefined : follow)],
    ...Object.entries(field).map(([name, way]) => [name, sourceOf(way)]),
    ...Object.entries(detail?.field ?? {}).map(([name, way]) => [name, `${sourceOf(way)}, on the item's own page`]),
  ].filter((line): line is string[] => Boolean(line[1]));
  const width = Math.max(...lines.map(([name]) => name.length));
  const shown = rows.map(
    ({ _url, ...values }, index) =>
      `${index + 1}. ${Object.values(values)
        .filter((value) => value !== null)
        .slice(0, 6)
        .map(shortened)
        .join(' | ')}`,
  );
  const heading = `Found ${kind}${item || table || json ? ` with ${count} ${count === 1 ? 'item' : 'items'}` : ''} on ${url}`;
  return [
    heading,
    ...lines.map(([name, source]) => `${name.padEnd(width)}  ${source}`),
    'The first rows:',
    ...shown,
    ...choices.map((choice) => `For another list of the page, add ${choice}`),
  ].join('\n');
}

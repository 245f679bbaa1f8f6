// Finds the items in the JSON that a page embeds, for a page whose markup shows little.
import type { Element } from 'domhandler';
import { type Page, select } from '../../../src/index.js';
import { jsonIn, rawTextOf } from '../embeddedJson.js';
import { valuesAt } from '../jsonPath.js';
import { NO_PAGING } from '../settings.js';
import { type Entry, fieldsOf, isEntry, listsIn, SAFE_KEY, stepTo, USUAL } from './learnJson.js';
import { writtenPart } from './names.js';
import type { Outline } from './Outline.js';
import { findPager, REL_NEXT } from './pager.js';
import type { Plan } from './plan.js';
import { shareOf, variety } from './statistics.js';

const MOST_TRIED = 10;
const MOST_DEPTH = 6;
const FRAME = /nav|menu|footer|breadcrumb|locale|language|countr|facet|filter|related|recommend/i;

function selectorOf(script: Element): string | undefined {
  const { id = '', type = '' } = script.attribs;
  const text = rawTextOf(script);
  if (id && writtenPart(id) === id) return `script#${id}`;
  // Breadcrumbs are a list at the same path.
  if (type === 'application/ld+json' && text.includes('"ItemList"'))
    return `script[type=${type}]:containsData("ItemList")`;
  if (/^[\w/+]+json$/.test(type)) return `script[type=${type}]`;
  const [variable] = /[\w$]{4,40}(?=["'\]\s]{0,4}=\s{0,9}[{[])/.exec(text.slice(0, 2000)) ?? [];
  return variable && `script:containsData(${variable})`;
}

/** The objects outside any list that have a name and a price or a text, as a page's one product has. */
function thingsIn(value: unknown, path: string, depth: number): { path: string; entries: Entry[] }[] {
  if (!isEntry(value) || depth > MOST_DEPTH) return [];
  if (typeof (value.title ?? value.name) === 'string' && (value.price ?? value.sku ?? value.body))
    return [{ path, entries: [value] }];
  return Object.entries(value).flatMap(([key, inner]) =>
    SAFE_KEY.test(key) ? thingsIn(inner, stepTo(path, key), depth + 1) : [],
  );
}

export function learnScripts(outline: Outline, page: Page, examples: Record<string, string>): Plan | undefined {
  const found = select(page.root, 'script:not([src])').flatMap((element) => {
    const script = selectorOf(element);
    return (script ? jsonIn(element, null) : []).flatMap((top) => [
      ...thingsIn(top, '$', 0).map((thing) => ({ ...thing, script, score: Number.MAX_VALUE })),
      ...listsIn(top, '$', 0).flatMap((list) => (list.entries.length > 1 ? [{ ...list, script }] : [])),
    ]);
  });
  const likeliest = found.filter(({ path }) => !FRAME.test(path)).sort((a, b) => b.score - a.score);
  for (const { path: json, entries, script } of likeliest.slice(0, MOST_TRIED)) {
    const field = fieldsOf(page, entries, examples);
    const titles = entries.map((entry) => field.title && valuesAt(entry, field.title.json as string)[0]);
    const isRich = Object.keys(field).length >= 3 && Object.keys(USUAL).filter((name) => field[name]).length >= 2;
    if (!isRich || shareOf(titles, Boolean) < 0.8 || variety(titles) < 0.7) continue;
    const follow = entries.length === 1 ? NO_PAGING : (findPager(outline, [], false) ?? REL_NEXT);
    return { kind: 'JSON in a script', settings: { script, json, follow }, field };
  }
  return undefined;
}

import { parsePage, select } from '../../../src/index.js';
import type { Values } from '../collections.js';
import type { ReadPage } from '../FieldReader.js';
import { exampleInPage } from './examples.js';
import { Outline } from './Outline.js';
import { type FoundField, type FoundFields, inUsualOrder, type Plan } from './plan.js';
import { planForGroup } from './planForGroup.js';
import { type Reading, readPage } from './subject.js';

/** An item's own page, and what the list says of the item. */
export interface Sample {
  url: string;
  base: string;
  html: string;
  listed: Values;
}

function readingOf({ url, base, html }: Sample, locale: string | null): Reading {
  const page = { url, mime: 'text/html', resolve: (href) => URL.parse(href, base)?.href } as ReadPage;
  return readPage(new Outline(parsePage(html, base), page), locale);
}

function proposalsOf(reading: Reading, isPriced: boolean): Map<string, FoundField[]> {
  const {
    page,
    subject,
    groups: [group],
    outline,
  } = reading;
  if (subject || !group?.isThread) {
    const proposals = page.proposals(subject === 'product' || isPriced);
    // A category's page has no text of its own.
    if (
      !subject &&
      !isPriced &&
      group &&
      group.items.flat().reduce((text, box) => text + box.text, 0) > (page.body()?.text ?? 0) / 2 &&
      group.links.every(Boolean)
    )
      proposals.clear();
    return proposals;
  }
  // A topic's fields are those of its first post.
  const { settings, field } = planForGroup(reading, group);
  const item = settings.item?.split(', ')[0];
  const inFirstPost = (name: string): [string, FoundField[]] => [
    name,
    [{ ...field[name], select: `${item} ${field[name].select ?? ''}`.trim() }],
  ];
  return new Map(
    select(outline.root, item as string).length > 0
      ? ['date', 'author', 'text'].filter((name) => field[name]).map(inFirstPost)
      : [],
  );
}

/** Adds the detail fields to the plan, or takes `detail` out if there are none. */
export function withDetails(plan: Plan, samples: Sample[], examples: Record<string, string>): Plan {
  const { detail, ...listOnly } = plan;
  const readings = samples.map((sample) => readingOf(sample, plan.settings.locale ?? null));
  const all = readings.map((reading) => proposalsOf(reading, 'price' in plan.field));
  const valuesOf = (field: FoundField): unknown[] => readings.map(({ read, outline }) => read(outline.root, field));
  const countOf = (field: FoundField): number => valuesOf(field).filter((value) => value !== null).length;
  const lengthOf = (values: unknown[]): number => values.join('').length;
  const [listed, added]: FoundFields[] = [{ ...plan.field }, {}];
  for (const name of new Set(all.flatMap((proposals) => [...proposals.keys()]))) {
    const ways = Array.from({ length: 4 }, (_, rank) =>
      all.flatMap((proposals) => proposals.get(name)?.[rank] ?? []),
    ).flat();
    const differs = (field: FoundField): boolean =>
      samples.length === 1 || !/^(title|image|sku|text)$/.test(name) || new Set(valuesOf(field)).size > 1;
    const [best] = ways
      .filter(differs)
      .map((field) => ({ field, count: countOf(field) }))
      .sort((a, b) => b.count - a.count);
    if (
      !best ||
      best.count * 2 <= samples.length ||
      name === 'url' ||
      (name === 'currency' && !listed.price && !added.price)
    )
      continue;
    const values = valuesOf(best.field);
    const known = samples.map((sample) => sample.listed);
    const isRepeat =
      name !== 'text' &&
      Object.keys(plan.field).some((other) => values.every((value, index) => value === known[index][other]));
    if (name === 'text' && listed.text && lengthOf(values) > lengthOf(known.map(({ text }) => text)) * 1.2) {
      listed.summary ??= listed.text;
      delete listed.text;
    }
    if (!(name in listed) && !(isRepeat && !/^(sku|author|date)$/.test(name))) added[name] = best.field;
  }
  for (const [name, text] of Object.entries(examples)) {
    const [field] = readings.flatMap(
      ({ page, locale }) => exampleInPage(page, name, text, locale, Object.values(added)) ?? [],
    );
    delete listed[name];
    delete added[name];
    if (field) added[name] = field;
  }
  // A picture alone is not worth a request for each item: most pages name one for sharing.
  if (!detail || Object.keys(added).every((name) => name === 'image' && !(name in examples)))
    return { ...listOnly, field: Object.keys(examples).length > 0 ? listed : plan.field };
  return { ...plan, field: listed, detail: { select: detail.select, field: inUsualOrder(added) } };
}

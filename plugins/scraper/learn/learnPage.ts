// Chooses the part of an HTML page that gives the records.
import { NO_PAGING, type ScraperConfig } from '../settings.js';
import { exampleInItems, exampleInPage } from './examples.js';
import { firsts, type Group, groupOf } from './groups.js';
import { inUsualOrder, type Plan, type Refusal } from './plan.js';
import { planForGroup } from './planForGroup.js';
import type { Reading } from './subject.js';

/** A second list with this share of the first one's score is as likely. */
const TIE = 0.85;
/** From this share on, it is worth a mention. */
const RIVAL = 0.5;

function planForSubject({ page, subject, locale }: Reading): Plan {
  const field = Object.fromEntries([...page.proposals(subject === 'product')].map(([name, [best]]) => [name, best]));
  return {
    kind: subject === 'product' ? 'a product' : subject ? 'an article' : 'one record',
    settings: { follow: NO_PAGING, locale },
    field: inUsualOrder(field),
  };
}

/** The flag that chooses the group, and a sample of it. */
function choiceOf(reading: Reading, group: Group): string {
  const { item, table } = planForGroup(reading, group).settings;
  const boxes = item ? reading.outline.select(item) : firsts(group);
  const setting = `plugin.scraper.${item ? `item=${item}` : `table=${table}`}`.replaceAll("'", "'\\''");
  return `-D '${setting}'  (${boxes.length} items, such as "${reading.outline.textOf(boxes[0]).slice(0, 50)}")`;
}

/** Finds the examples among a group's items, or else on the page as a whole. */
function withExamples(plan: Plan, reading: Reading, examples: Record<string, string>, group?: Group): Plan {
  const { outline, read, locale, page } = reading;
  const field = { ...plan.field };
  const unfound: string[] = [];
  for (const [name, text] of Object.entries(examples)) {
    const known = Object.values(plan.field);
    const found = group
      ? exampleInItems(outline, group, read, name, text, locale, known)
      : exampleInPage(page, name, text, locale, known);
    if (!found) {
      unfound.push(name);
      continue;
    }
    // What was found under a name of no meaning now has one.
    for (const [other, { select, attr, regex }] of Object.entries(plan.field)) {
      if (/^field(_\d+)?$/.test(other) && select === found.select && attr === found.attr && regex === found.regex)
        delete field[other];
    }
    field[name] = found;
  }
  return { ...plan, field, unfound };
}

/** Undefined for a page with neither a list nor a subject. */
export function learnPage(reading: Reading, { item, example }: ScraperConfig): Plan | Refusal | undefined {
  const { outline, groups, subject } = reading;
  const planFor = (group: Group, item?: string): Plan =>
    withExamples(planForGroup(reading, group, item), reading, example, group);
  if (item !== null) {
    const boxes = outline.select(item);
    return boxes.length > 0
      ? planFor(groupOf(outline, boxes), item)
      : { refusal: `Nothing on ${outline.page.url} matches "${item}".` };
  }
  if (Object.keys(example).length > 0) {
    // The examples say which part of the page is meant.
    const whole = (): Plan => withExamples(planForSubject(reading), reading, example);
    const plans = [...(subject ? [whole] : []), ...groups.map((group) => () => planFor(group)), whole];
    let best: Plan | undefined;
    for (const make of plans) {
      const plan = make();
      if (!best || (plan.unfound as string[]).length < (best.unfound as string[]).length) best = plan;
      if (best.unfound?.length === 0) break;
    }
    return best;
  }
  if (subject) return planForSubject(reading);
  const [best, ...others] = groups;
  if (!best) return undefined;
  const from = (share: number): Group[] => others.filter(({ score }) => score >= best.score * share && !best.isThread);
  const choices = (listed: Group[]): string[] => listed.map((group) => choiceOf(reading, group));
  if (from(TIE).length === 0) return { ...planForGroup(reading, best), choices: choices(from(RIVAL)) };
  const tied = choices([best, ...from(TIE)]);
  return {
    refusal: [`${outline.page.url} has ${tied.length} lists that are equally likely. Choose one:`, ...tied].join('\n'),
  };
}

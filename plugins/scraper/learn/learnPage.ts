// Chooses the part of an HTML page that gives the records.
import { NO_PAGING, type ScraperConfig } from '../settings.js';
import { exampleInItems, exampleInPage, itemWith } from './examples.js';
import { firsts, type Group, groupOf } from './groups.js';
import { findPager } from './pager.js';
import { inUsualOrder, type Plan, type Refusal } from './plan.js';
import { planForGroup } from './planForGroup.js';
import { areRivals, type Section, sectionsOf } from './sections.js';
import type { Reading } from './subject.js';

/** A second list with this share of the first one's score is as likely. */
const TIE = 0.85;
/** From this share on, it is worth a mention. */
const RIVAL = 0.5;
const MOST_NAMED_SECTIONS = 3;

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

/** Whether the group's sections are two lists. One that has a next page is one list. */
function isTwoLists({ outline }: Reading, group: Group, sections: Section[]): boolean {
  return areRivals(outline, sections) && findPager(outline, group.items.flat(), false) === undefined;
}

/** Examples choose a section if it is a list of its own, or if they can have no other purpose: they add no field. */
function planByExamples(reading: Reading, group: Group, examples: Record<string, string>): Plan {
  const { outline, read, locale } = reading;
  const bare = planForGroup(reading, group);
  const whole = withExamples(bare, reading, examples, group);
  const sections = sectionsOf(outline, group);
  const addsNothing = Object.keys(examples).every((name) => Object.values(bare.field).includes(whole.field[name]));
  if (!addsNothing && !isTwoLists(reading, group, sections)) return whole;
  const found = Object.entries(examples).filter(([name]) => !whole.unfound?.includes(name));
  const chosen = sections.filter((section) =>
    found.some(([name, text]) => itemWith(outline, section, read, name, text, locale) >= 0),
  );
  if (chosen.length !== 1) return whole;
  const plan = withExamples(planForGroup(reading, chosen[0]), reading, examples, chosen[0]);
  return { ...plan, choices: [choiceOf(reading, group)] };
}

/** The examples say which part of the page is meant. */
function learnByExamples(reading: Reading, examples: Record<string, string>): Plan | undefined {
  const whole = (): Plan => withExamples(planForSubject(reading), reading, examples);
  const lists = reading.groups.map((group) => () => planByExamples(reading, group, examples));
  let best: Plan | undefined;
  for (const make of [...(reading.subject ? [whole] : []), ...lists, whole]) {
    const plan = make();
    if (!best || (plan.unfound as string[]).length < (best.unfound as string[]).length) best = plan;
    if (best.unfound?.length === 0) break;
  }
  return best;
}

function chooseList(reading: Reading, [best, ...others]: Group[]): Plan | Refusal {
  const { outline } = reading;
  const from = (share: number): Group[] => others.filter(({ score }) => score >= best.score * share && !best.isThread);
  const choices = (listed: Group[]): string[] => listed.map((group) => choiceOf(reading, group));
  const sections = sectionsOf(outline, best);
  const areTwo = isTwoLists(reading, best, sections);
  const tied = [...(areTwo ? sections : [best]), ...from(TIE)];
  if (tied.length === 1) {
    const parts = sections.length <= MOST_NAMED_SECTIONS ? sections.filter(({ items }) => items.length > 1) : [];
    return { ...planForGroup(reading, best), choices: choices([...parts, ...from(RIVAL)]) };
  }
  const heading = `${outline.page.url} has ${tied.length} lists that are equally likely. Choose one:`;
  const both = areTwo ? [`Or take the two as one list: ${choiceOf(reading, best)}`] : [];
  return { refusal: [heading, ...choices(tied), ...both].join('\n') };
}

/** Undefined for a page with neither a list nor a subject. */
export function learnPage(reading: Reading, { item, example }: ScraperConfig): Plan | Refusal | undefined {
  const { outline, groups, subject } = reading;
  if (item !== null) {
    const boxes = outline.select(item);
    if (boxes.length === 0) return { refusal: `Nothing on ${outline.page.url} matches "${item}".` };
    const group = groupOf(outline, boxes);
    return withExamples(planForGroup(reading, group, item), reading, example, group);
  }
  if (Object.keys(example).length > 0) return learnByExamples(reading, example);
  if (subject) return planForSubject(reading);
  return groups.length > 0 ? chooseList(reading, groups) : undefined;
}

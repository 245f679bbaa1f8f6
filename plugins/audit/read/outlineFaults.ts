import type { Element } from 'domhandler';
import { type Page, select } from '../../../src/index.js';
import type { PageFault } from '../pageRecords.js';
import { type Elements, isHidden, isInTemplate } from './elements.js';

/** A page with more is reported for these, since its template is at fault. */
const MOST_IDS = 10;
const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];

/** As for a screen reader's user, the first heading may have any level. */
function firstSkip(levels: number[]): number {
  return levels.findIndex((level, index) => level > levels[index - 1] + 1);
}

function repeatedIn(ids: string[]): string[] {
  const seen = new Set<string>();
  return [...new Set(ids.filter((id) => seen.size === seen.add(id).size))];
}

/** As a screen reader has it. Empty for an element whose role makes it no heading. */
function levelOf({ name, attribs: { role = 'heading', 'aria-level': level } }: Element): number[] {
  return role === 'heading' ? [Number(level) || Number(/^h([1-6])$/.exec(name)?.[1] ?? 2)] : [];
}

function* skippedHeadings({ root }: Page): Iterable<PageFault> {
  const headings = select(root, `${HEADINGS.join()}, [role=heading]`).filter((heading) => !isHidden(heading));
  const levels = headings.flatMap(levelOf);
  const at = firstSkip(levels);
  if (at >= 0) yield ['heading-skipped', `an <h${levels[at]}> follows an <h${levels[at - 1]}>`];
}

function* repeatedIds({ root }: Page): Iterable<PageFault> {
  const ids = select(root, '[id]').flatMap((element) => (isInTemplate(element) ? [] : element.attribs.id || []));
  for (const id of repeatedIn(ids).slice(0, MOST_IDS))
    yield ['id-duplicate', `several elements have the id "${id.slice(0, 100)}"`];
}

/** The tests on the page's tags and `anchors` are loose, and spare a sound page the making of its nodes. */
export function* outlineFaults(page: Page, elements: Elements, anchors: Set<string>): Iterable<PageFault> {
  const levels = page.tags(...HEADINGS).map(({ name }) => Number(name[1]));
  if (firstSkip(levels) >= 0 || elements.hasLevels) yield* skippedHeadings(page);
  if (anchors.size < page.anchors.length) yield* repeatedIds(page);
}

// Authors hardly put one same text in place of what different pages said. A failing program does, in any language.

import { lengthOf, totalLength } from '../../html/signature/blocks.js';
import { type Comparison, LEAST_CONTENT_LENGTH } from '../../html/signature/compare.js';
import type { Frame } from '../../html/signature/Frame.js';

/** The rest may be a time or a request's id. */
const TELLING_SHARE = 2 / 3;

/** Whether the page may show a notice where some of its content was. */
export function hasGivenWay(change: Comparison): boolean {
  return change.isReplaced
    ? change.isShort || change.isShorter
    : change.isShorter && totalLength(change.lost) >= LEAST_CONTENT_LENGTH;
}

/** The longest of the blocks, as many as make up most of the text. */
function gistOf(blocks: number[]): string {
  let [start, missing] = [blocks.length, totalLength(blocks) * TELLING_SHARE];
  while (missing > 0) missing -= lengthOf(blocks[--start]);
  return blocks.slice(start).join();
}

/**
 * The ids of the pages that show a text which has replaced the content of two different ones. `frame` is that of the
 * pages which kept their content, since a redesign also gives one same text to all.
 */
export function sameTextIn(changes: Map<number, Comparison>, frame: Frame): number[] {
  const byText = new Map<string, { ids: number[]; replaced: Set<number | undefined> }>();
  for (const [id, { added, lost, isReplaced }] of changes) {
    const text = gistOf(added.filter((block) => !frame.has(block)));
    if (text === '') continue;
    const alike = byText.get(text) ?? { ids: [], replaced: new Set() };
    byText.set(text, alike);
    alike.ids.push(id);
    if (isReplaced) alike.replaced.add(lost.at(-1));
  }
  return [...byText.values()].flatMap(({ ids, replaced }) => (replaced.size > 1 ? ids : []));
}

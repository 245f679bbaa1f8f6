// Drops the parts whose names say that they are not content, unless the page shows the name to be wrong.

import { isElement } from '../select/tree.js';
import { textOf } from '../select/visibleText.js';
import type { Box } from './Box.js';
import type { Layout } from './layout.js';
import type { Test } from './Outline.js';
import { Role } from './roles.js';
import { sells } from './sells.js';

/**
 * Drops what passes the test, but no box that holds over `share` of `top`. The same goes for the boxes that one word
 * names, taken together: a page that is built of widgets has its content in them.
 */
export function dropMinor({ outline, title, body }: Layout, top: Box, share: number, test: Test): void {
  const most = share * top.weight;
  const isMinor: Test = (box) =>
    test(box) && box.weight <= most && !box.isWording && !box.holds(title) && !box.holds(body);
  const weights = new Map<string, number>();
  for (const { naming, weight } of outline.outermost(top, isMinor)) {
    weights.set(naming.cue, (weights.get(naming.cue) ?? 0) + weight);
  }
  if (weights.size === 0) return;
  outline.drop(outline.outermost(top, (box) => isMinor(box) && (weights.get(box.naming.cue) ?? 0) <= most));
}

/** A question, or an entry of a reference such as `GET /orders` or `200 OK`. */
const OPENS_TEXT =
  /^(?:(?:get|post|put|patch|del|delete|head|options) ?\/|(?:[1-5](?:\d\d|xx)|default) ?\p{L}|.{15,}\?$)/iu;

/** A box that nobody can tick shows the state of a task. */
const labelsTask = ({ element }: Box): boolean =>
  element.children.some(
    (child) => isElement(child) && child.attribs.type === 'checkbox' && 'disabled' in child.attribs,
  );

/** The button of an accordion is the heading of its panel. */
function isControl(box: Box): boolean {
  if (!box.is(Role.CONTROL) || box.prose > 200 || box.parent?.isHeading) return false;
  if (box.name === 'label' && box.block?.name === 'li' && (box.text === 0 || labelsTask(box))) return false;
  if (box.text > 2 && OPENS_TEXT.test(textOf(box.element))) return false;
  const hasParts = box.links > 0 || (box.runText > 0 && box.runText < box.text);
  return box.element.attribs['aria-expanded'] === undefined || (box.text <= 20 && !hasParts);
}

/** Whether a box holds what its name says it cannot: a wrapper is often named for one of its parts. */
function beliesName(box: Box): boolean {
  const { role, cue } = box.naming;
  if (box.name === 'table' || box.isHeading || box.exhibits > 0) return true;
  if (role === Role.CONTENTS) return box.jumps < box.links / 2;
  if (cue === 'readmore') return box.prose > 100 && !box.isMostlyLinks;
  // Page builders call all their parts widgets.
  if (cue === 'widget') return role === Role.EXTRA && box.linkText < box.text / 2 && box.controls === 0;
  if (box.name === 'form') return sells(box) && box.prose > 0;
  return /^(?:filter|facet|sort|pagin)/.test(cue) && box.images >= 4 && box.links >= 4;
}

/** Manuals set notes and examples aside in the midst of their text. */
function isNote(box: Box | undefined, { genre, scope, title }: Layout): boolean {
  if (box?.name !== 'aside') return false;
  if (box.is(Role.NOTE)) return true;
  const isInText = scope.is(Role.MAIN) || box.parent?.name === 'section' || box.parent?.name === 'article';
  return genre === 'manual' && isInText && box.index > (title?.index ?? 0);
}

function isExtra(box: Box, layout: Layout): boolean {
  const isManual = layout.genre === 'manual';
  if (!box.is(Role.EXTRA | Role.NAVIGATION | Role.SIDEBAR | (isManual ? Role.NONE : Role.CONTENTS))) return false;
  if (beliesName(box)) return false;
  if (isNote(box, layout) || isNote(box.parent, layout) || (isManual && box.is(Role.NOTE))) return false;
  if (box.is(Role.PANEL) && box.prose > (isManual ? 0 : 100)) return false;
  return box.name !== 'form' || box.prose < 500;
}

export function dropExtras(layout: Layout): void {
  const { outline, scope, genre, title } = layout;
  outline.drop(outline.outermost(scope, (box) => isControl(box) && !box.holds(title)));
  if (genre !== 'manual') dropMinor(layout, scope, 0.6, (box) => box.is(Role.SIDEBAR) && !isNote(box, layout));
  dropMinor(layout, scope, 0.4, (box) => isExtra(box, layout));
}

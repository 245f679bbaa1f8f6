// Ticks, crosses and stars that are drawn and not written.

import type { Element } from 'domhandler';
import { isElement } from '../select/tree.js';
import { classOf } from './furniture.js';
import { Hint, hasHint } from './hints.js';

const TICK = /(?<![a-z])(?:check(?:mark|ed)?|tick|done|yes|included)(?![a-z])/;
const CROSS = /(?<![a-z])(?:x|xmark|times|cross|close|cancel|ban|no|excluded|unavailable|not-included)(?![a-z])/;
const DASH = /(?<![a-z])(?:minus|dash)(?![a-z])/;
/** Utilities such as `translate-x-1` and `no-underline` name no icon. */
const UTILITY = /\S*(?:-[xy]-(?:\d|auto|px|full|hidden)|\bno-)\S*/g;
const LONGEST_NAME = 200;
/** How far above an icon its cell or item is looked for. */
const WRAPPERS = 5;

const childNamed = ({ children }: Element, name: string): Element | undefined =>
  children.find((child): child is Element => isElement(child) && child.name === name);

function ownText(element: Element | undefined): string {
  const [first] = element?.children ?? [];
  return first?.type === 'text' ? first.data.trim() : '';
}

/** A drawing, or an element that a style sheet draws. Some fonts draw a word, such as `check`. */
export function isIcon(element: Element): boolean {
  const { name, children } = element;
  if (name === 'svg') return true;
  if (name !== 'i' && name !== 'span' && name !== 'div' && (name.length < 6 || !name.endsWith('-icon'))) return false;
  if (children.length === 0) return true;
  return element.attribs.role === 'img'
    ? 'aria-label' in element.attribs && children.every(isElement)
    : name !== 'div' && hasHint(element, Hint.ICON_FONT);
}

/** What a screen reader says for it. */
export function labelOf(icon: Element): string {
  const { 'aria-label': label, title } = icon.attribs;
  return (label ?? title ?? ownText(childNamed(icon, 'title'))).trim().slice(0, LONGEST_NAME);
}

export function signOf(icon: Element): string {
  const { attribs } = icon;
  const { href, src } = childNamed(icon, 'use')?.attribs ?? attribs;
  const names = [
    classOf(icon),
    attribs['data-icon'],
    attribs['data-lucide'],
    attribs['data-testid'],
    attribs.name,
    href,
    src?.split('/').at(-1),
    ownText(icon),
  ]
    .join(' ')
    .slice(0, LONGEST_NAME)
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .replace(UTILITY, '');
  return CROSS.test(names) ? '✗' : TICK.test(names) ? '✓' : DASH.test(names) ? '–' : '';
}

/** The cell, item or definition in which an icon may be a value. In a link or a button it is a command. */
export function holderOf(icon: Element): Element | undefined {
  let up = icon.parent;
  for (let left = WRAPPERS; left > 0 && up !== null && isElement(up); left--, up = up.parent) {
    if (up.name === 'a' || up.name === 'button') return undefined;
    if (/^(?:td|th|li|dd)$/.test(up.name) || /cell$/.test(up.attribs.role ?? '')) return up;
  }
  return undefined;
}

/** Equal for drawings that look alike. */
export function shapeOf(icon: Element): string {
  const parts = icon.children.filter(isElement).map(({ attribs }) => attribs.d ?? attribs.points ?? attribs.href);
  return parts.join().slice(0, LONGEST_NAME);
}

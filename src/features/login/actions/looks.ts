// How a link is dressed and where it stands, which say the same in every language.
import type { Element } from 'domhandler';
import { isElement } from '../../../html/select/tree.js';

export interface Look {
  /** The link is styled as dangerous. */
  warns: boolean;
  isSwitch: boolean;
  /** A button, or a link in a warning colour. */
  isButton: boolean;
  isBadge: boolean;
  isNofollow: boolean;
  /** In a menu, or among tabs. */
  isInMenu: boolean;
  isInList: boolean;
  isHeading: boolean;
  /** The nearest element that may hold other links beside this one. The page's body is none. */
  container: Element | undefined;
  /** The table row or list item that the link stands in, or else its parent. */
  row: Element | undefined;
  /** The part of a table that the link stands in. */
  cell: 'head' | 'body' | undefined;
  /** The form, toolbar or cell that the link shares with other controls. */
  group: Element | undefined;
}

const WARNS =
  /(^|[-_ ])(danger|destructive|negative)\b|\b(btn|button)-{1,2}(outline-)?(red|error|alert)\b|\bred button/;
const SWITCH = /(^| )((btn|status|js)-)?(toggle|switch)(-(on|off|btn|button|status|switch))?( |$)/;
const BUTTON = /(^|[-_ ])(btn|button|warning|red)\b/;
const BADGE = /(^|[-_ ])(badge|pill|chip)\b|\b(label|tag)[- ](is-)?(success|default|warning)\b/;
const TOOLBAR = /toolbar|actions|buttons|btn-group|controls/;
const MENU =
  /(^|[-_ ])(nav|navbar|tabs?|tablist|breadcrumbs?|pagination|sidebar|(main|top|site)-?menu)\b|(^| )menu( |$)/;
const MOST_ANCESTORS = 5;

const classOf = ({ attribs }: Element): string => (attribs.class ?? '').slice(0, 500).toLowerCase();

function ancestorsOf(link: Element): Element[] {
  const all: Element[] = [];
  for (let node = link.parent; node && isElement(node) && all.length < MOST_ANCESTORS; node = node.parent)
    all.push(node);
  return all;
}

function cellAmong(ancestors: Element[]): Look['cell'] {
  if (ancestors.some(({ name, attribs }) => name === 'thead' || attribs.scope === 'col')) return 'head';
  const cell = ancestors.find(({ name }) => name === 'td' || name === 'th');
  return cell && (cell.name === 'th' ? 'head' : 'body');
}

export function lookOf(link: Element): Look {
  const { attribs } = link;
  const inner = link.children.slice(0, 5).filter(isElement);
  const own = classOf(link);
  const all = [own, ...inner.map(classOf)].join(' ');
  const ancestors = ancestorsOf(link);
  const kindOf = (element: Element): string =>
    `${element.name} ${element.attribs.role} ${element.attribs.id} ${classOf(element)}`;
  return {
    warns: WARNS.test(own),
    isSwitch:
      attribs.role === 'switch' ||
      'aria-pressed' in attribs ||
      'aria-checked' in attribs ||
      SWITCH.test(own) ||
      /-toggle-?(on|off)\b/.test(all),
    isButton: attribs.role === 'button' || BUTTON.test(own) || /color:\s?red/.test(attribs.style ?? ''),
    isBadge: BADGE.test(all),
    isNofollow: /\bnofollow\b/i.test(attribs.rel ?? ''),
    isInMenu: [link, ...ancestors].some((one) => one.name !== 'body' && MENU.test(kindOf(one))),
    isInList: ancestors.slice(0, 2).some(({ name }) => name === 'li'),
    isHeading: [...inner, ...ancestors.slice(0, 1)].some(({ name }) => /^h[1-6]$/.test(name)),
    container: ancestors.find(({ name }) => !/^(li|span|b|small|body|html)$/.test(name)),
    row: ancestors.find(({ name }) => /^(tr|li|article)$/.test(name)) ?? ancestors[0],
    cell: cellAmong(ancestors),
    group: ancestors.slice(0, 2).find((one) => /^(form|td)$/.test(one.name) || TOOLBAR.test(kindOf(one))),
  };
}

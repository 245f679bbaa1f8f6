// Finds commands in any language by how lists are built: a record's own link bears its name, while a command bears
// the same label, or the same operation, in every row.

import { groupBy } from '../../../model/groupBy.js';
import { type Address, isId } from './Address.js';
import { asksToView, echoes, type Label, nameOf, namesThing } from './labels.js';
import type { Look } from './looks.js';
import { phraseOf, showsOnly, wordsOf } from './words.js';

export interface Link {
  address: Address;
  label: Label;
  look: Look;
}

function groupsOf(links: Link[], keyOf: (link: Link) => string): Link[][] {
  return [...groupBy(links, keyOf).values()];
}

function partsOf({ segments, operands }: Address): string[] {
  return [...segments, ...operands.map(([, value]) => value)];
}

/** The address without its ids. */
function patternOf({ segments, operands }: Address): string {
  const masked = (part: string): string => (isId(part) ? '' : part);
  return JSON.stringify([segments.map(masked), operands.map(([name, value]) => [name, masked(value)])]);
}

function differ(group: Link[]): boolean {
  return group.some(({ address }) => address.url !== group[0].address.url);
}

/** Whether the link's label is a record's number, as "Order 15" is for `/orders/15`. */
export function bearsId({ address, label }: Link): boolean {
  const words = wordsOf(label.text);
  return !phraseOf(words) && partsOf(address).some((part) => isId(part) && words.includes(part));
}

/** The links that each bear a name of their own, among several that differ only in their ids. */
export function namedRecords(links: Link[]): Set<Link> {
  const groups = groupsOf(
    links.filter(({ label }) => /\p{L}/u.test(label.text)),
    ({ address }) => patternOf(address),
  );
  return new Set(groups.flatMap(namesAmong));
}

function namesAmong(group: Link[]): Link[] {
  const unique = groupsOf(group, ({ label }) => label.text).flatMap((same) => (differ(same) ? [] : same));
  const records = new Set(group.map(({ address }) => address)).size;
  const words = unique.map(({ label }) => wordsOf(label.text).filter((word) => !isId(word)));
  const mostDifferAt = (end: number): boolean => new Set(words.map((all) => all.at(end))).size * 3 > records * 2;
  // "Approve Alice" and "Approve Bob" differ too, but not at both ends.
  return records > 1 && mostDifferAt(0) && mostDifferAt(-1) ? unique : [];
}

/** Whether links with one label, whose addresses have one shape, do something to the records that they name. */
function operates(group: Link[], named: Set<string>): boolean {
  const [{ address, label, look }] = group;
  const all = group.map((link) => partsOf(link.address));
  const varies = all[0].map((part, at) => all.some((parts) => parts[at] !== part));
  const record = varies.indexOf(true);
  if (record < 0 || asksToView(label) || namesThing(label, address)) return false;
  const { segments, operands } = address;
  const last = segments.length - 1;
  // A word after the record: /posts/5/feature.
  if (record < last && !varies[last]) return !showsOnly(wordsOf(segments[last]));
  if (!address.namesRecord && record > last) return operands.length > 1 && nameOf(label) !== '';
  if (!address.namesRecord) return false;
  if (operands.length > 0 && !address.isBare) return !operands.some(([, value]) => showsOnly(wordsOf(value)));
  const operation = segments[Math.min(record - 1, last)] ?? '';
  if (showsOnly(wordsOf(operation))) return false;
  if (look.isBadge && segments.length > 2) return true;
  // A record that has a link under its name needs no second address to be shown.
  return echoes(label, operation) || all.every((parts) => named.has(parts[record]));
}

/** Whether the label begins with a word that the address has beside the id, as "Approve Alice" does. */
function namesOperation({ address, label }: Link): boolean {
  const { segments, operands, namesRecord } = address;
  const first = { ...label, text: wordsOf(nameOf(label))[0] ?? '' };
  const afterId = isId(segments.at(-2) ?? '') ? segments.slice(-1) : [];
  const words = [...afterId, ...operands.map(([, value]) => value)];
  return namesRecord && !asksToView(first) && !namesThing(label, address) && words.some((word) => echoes(first, word));
}

/** The links that stand in row after row with one label, and whose addresses say more than which record is meant. */
export function repeatedCommands(links: Link[], names: Set<Link>): Set<Link> {
  const candidates = links.filter(({ address }) => !address.isFile && !address.isDocument);
  const shapeOf = ({ segments, operands }: Address): string => `${segments.length} ${operands.map(([name]) => name)}`;
  const groups = groupsOf(candidates, ({ label, address }) => `${shapeOf(address)} ${nameOf(label)}`).filter(differ);
  const opens = (link: Link): boolean => link.address.isBare && bearsId(link);
  const views = [
    ...names,
    ...candidates.filter((link) => opens(link) || (asksToView(link.label) && /\p{L}/u.test(link.label.text))),
  ];
  const named = new Set(views.flatMap(({ address }) => partsOf(address).filter(isId)));
  const byFirstWord = groupsOf(
    candidates,
    ({ label, address }) => `${patternOf(address)} ${wordsOf(nameOf(label))[0]}`,
  );
  const commands = [
    ...groups.filter((group) => operates(group, named)),
    ...byFirstWord.filter((group) => differ(group) && namesOperation(group[0])),
  ].flat();
  // A switch has two labels, of which one may stand in a single row.
  const patterns = new Set(commands.map(({ address }) => patternOf(address)));
  const isAlike = (link: Link): boolean =>
    patterns.has(patternOf(link.address)) &&
    !names.has(link) &&
    !link.label.text.includes(' ') &&
    !asksToView(link.label);
  return new Set([...commands, ...candidates.filter(isAlike)]);
}

// Keeps what a list recycles as it is scrolled, or what a Next button replaces.

import { crc32 } from 'node:zlib';
import type { LiveElement, LiveNode, LiveTree } from '../../html/tree/liveTree.js';
import { groupBy } from '../../model/groupBy.js';

/** Elements that are never a record of a list, and those whose earlier states are of no use. */
const FRAME = /^(html|body|main|table|tbody|[ud]l|ol)$/;
const DISPOSABLE = /^(head|script|style|select|svg|#comment)$/;
const MOST_SECTIONS = 6;

interface Part {
  node: LiveNode;
  children: Part[];
  /** A checksum of the text and addresses that the page last showed in it. 0 where there are none. */
  key: number;
  /** The length of that text. */
  size: number;
  /** The page no longer shows it. */
  isGone?: boolean;
}

const sizeOf = (parts: Part[]): number => parts.reduce((sum, { size }) => sum + size, 0);

function partOf(node: LiveNode): Part {
  if (typeof node === 'string') return { node, children: [], key: crc32(node.trim()), size: node.trim().length };
  const children = node.children.map(partOf);
  const { href = '', src = '' } = node.attribs;
  const keys = children.flatMap(({ key }) => key || []);
  const isDisposable = DISPOSABLE.test(node.name) || (node.name === 'button' && keys.length < 2);
  const content = isDisposable ? '' : href + src + keys.join();
  return {
    node: { ...node, children: [] },
    children,
    key: content ? crc32(node.name + content) : 0,
    size: content ? sizeOf(children) : 0,
  };
}

function nodeOf({ node, children }: Part): LiveNode {
  return typeof node === 'string' ? node : { ...node, children: children.map(nodeOf) };
}

/** A state, such as `active` or `even`, tends to be a later class. */
function shapeOf({ node }: Part): string {
  return typeof node === 'string'
    ? ''
    : `${node.name}#${node.attribs.id ?? ''}.${node.attribs.class?.split(' ')[0] ?? ''}`;
}

/** Whether a part has rows: children of one shape, other than paragraphs and cells. Two may be mere wrappers. */
function holdsList({ children }: Part): boolean {
  const candidates = children.filter((child) => child.key && !/^(p|td|th|span)#|^$/.test(shapeOf(child)));
  const isList = ([shape, rows]: [string, Part[]]): boolean => rows.length > (/^(li|tr)#|\..+/.test(shape) ? 1 : 2);
  return [...groupBy(candidates, shapeOf)].some(isList) || children.some(holdsList);
}

/** Whether a text has only been added to. */
function hasGrown({ node: old }: Part, { node: next }: Part): boolean {
  return (
    typeof old === 'string' && typeof next === 'string' && next.startsWith(old) && !/^\d/.test(next.slice(old.length))
  );
}

/** Whether two parts of one shape are the same container at two times, and not two records. */
function isSameContainer(old: Part, next: Part): boolean {
  const { name, attribs } = next.node as LiveElement;
  if (FRAME.test(name)) return true;
  if (/^(li|tr)$/.test(name)) return false;
  if (old.children[0]?.key && next.children[0] && hasGrown(old.children[0], next.children[0])) return true;
  const keys = new Set(old.children.map(({ key }) => key));
  const isWrapper =
    attribs.id !== undefined && next.children.some(({ node }) => (node as LiveElement).name === 'button');
  const sharedSize = sizeOf(next.children.filter(({ key }) => keys.has(key)));
  return isWrapper || 2 * sharedSize >= old.size || holdsList(old) || holdsList(next);
}

/** A page's successive states as one tree: its latest state, with the content that earlier ones showed. */
export class Collected {
  #doctype = '';
  #parts: Part[] = [];
  #added = 0;

  get tree(): LiveTree {
    return { doctype: this.#doctype, children: this.#parts.map(nodeOf) };
  }

  /** Returns how many parts with content are new. */
  add({ doctype, children }: LiveTree): number {
    this.#doctype = doctype;
    this.#added = 0;
    this.#parts = this.#merge(this.#parts, children.map(partOf));
    return this.#added;
  }

  #merge(olds: Part[], nexts: Part[]): Part[] {
    const earlier = new Map<Part, Part>();
    const byKey = groupBy(olds.toReversed(), ({ key }) => key);
    for (const next of nexts) {
      const old = next.key ? byKey.get(next.key)?.pop() : undefined;
      if (old) earlier.set(next, Object.assign(old, { isGone: false }));
    }
    if (olds[0]?.key && nexts[0] && !earlier.has(nexts[0]) && hasGrown(olds[0], nexts[0])) olds[0].key = 0;
    const unchanged = new Set(earlier.values());
    const shown = (parts: Part[]): Map<string, Part[]> =>
      groupBy(
        parts.filter((part) => !part.isGone && typeof part.node !== 'string'),
        shapeOf,
      );
    const before = shown(olds);
    for (const [shape, parts] of shown(nexts)) {
      const others = before.get(shape) ?? [];
      const changed = parts.filter((part) => !earlier.has(part));
      // Parts of one shape are rows if there are many, or if most have changed.
      if (
        others.length !== parts.length ||
        parts.length > MOST_SECTIONS ||
        changed.length > Math.max(1, parts.length / 2)
      )
        continue;
      parts.forEach((next, index) => {
        const old = others[index];
        if (earlier.has(next) || unchanged.has(old) || !isSameContainer(old, next)) return;
        Object.assign(old, { ...next, children: this.#merge(old.children, next.children) });
        earlier.set(next, old);
      });
    }
    return this.#inOrder(olds, nexts, earlier);
  }

  /** A new part goes before the next one that has stayed, and so after those that it has replaced. */
  #inOrder(olds: Part[], nexts: Part[], earlier: Map<Part, Part>): Part[] {
    const newBefore = new Map<Part, Part[]>();
    let fresh: Part[] = [];
    for (const next of nexts) {
      const old = earlier.get(next);
      if (old) {
        newBefore.set(old, fresh);
        fresh = [];
      } else {
        fresh.push(next);
        if (next.key) this.#added++;
      }
    }
    const kept = olds.flatMap((old) => {
      old.isGone = !newBefore.has(old);
      return old.isGone && !old.key ? [] : [...(newBefore.get(old) ?? []), old];
    });
    return [...kept, ...fresh];
  }
}

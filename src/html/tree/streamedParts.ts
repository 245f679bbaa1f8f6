// React sends a stand-in first, the content later in a hidden element, and then a script that swaps the two.
import type { AnyNode, ChildNode, Document, Element, ParentNode } from 'domhandler';
import { isElement, traverse } from '../select/tree.js';
import { adopt } from './adopt.js';

/** A boundary with a stand-in, a bare placeholder, or the segment for either. An application may add a prefix. */
const ID = /([BPS]):[\da-f]{1,8}$/;
const CALL = /\$R([CRS])\("([^"]{1,200})","([^"]{1,200})"/g;
const OPENS_BOUNDARY = /^(?:\$[?!~]?|&)$/;
const CLOSES_BOUNDARY = /^\/[$&]$/;

interface Stream {
  /** The `<template>` elements that mark a place, by id. */
  places: Map<string, Element>;
  segments: Map<string, Element>;
  /** The id of each place's segment, where the page says it. */
  calls: Map<string, string>;
}

/** Rows and cells are sent inside a hidden table, and drawings inside an `<svg>`. */
function wrapperOf(segment: Element): Element | undefined {
  let wrapper: AnyNode | null = segment;
  while (wrapper && isElement(wrapper) && /^(?:tr|tbody|colgroup)$/.test(wrapper.name)) wrapper = wrapper.parent;
  if (!wrapper || !isElement(wrapper)) return undefined;
  return 'hidden' in wrapper.attribs || wrapper.attribs.style === 'display:none' ? wrapper : undefined;
}

function readStream(root: Document): Stream {
  const stream: Stream = { places: new Map(), segments: new Map(), calls: new Map() };
  traverse(root, {
    head(node: AnyNode): undefined {
      if (!isElement(node)) return;
      const { id = '', 'data-sid': segment, 'data-bid': boundary, 'data-pid': placeholder } = node.attribs;
      const [code] = node.name === 'script' ? node.children : [];
      for (const [, kind, first, second] of code?.type === 'text' ? code.data.matchAll(CALL) : []) {
        if (kind === 'S') stream.calls.set(second, first);
        else stream.calls.set(first, second);
      }
      if (node.name === 'template' && segment) stream.calls.set(boundary ?? placeholder, segment);
      const kind = ID.exec(id)?.[1];
      if (kind === 'S' && wrapperOf(node)) stream.segments.set(id, node);
      else if (kind && node.name === 'template') stream.places.set(id, node);
    },
  });
  return stream;
}

/** Takes the stand-in off `waiting`, which holds the nodes after a boundary's start, last first. */
function dropStandIn(waiting: ChildNode[]): void {
  for (let depth = 0, node = waiting.at(-1); node; waiting.pop(), node = waiting.at(-1)) {
    if (node.type !== 'comment') continue;
    if (OPENS_BOUNDARY.test(node.data)) depth++;
    else if (CLOSES_BOUNDARY.test(node.data) && depth-- === 0) return;
  }
}

/** A part that never came leaves its stand-in. */
export function placeStreamedParts(root: Document): void {
  const { places, segments, calls } = readStream(root);
  const parts = new Map<AnyNode, Element>();
  const wrappers = new Set<AnyNode | undefined>();
  for (const [id, place] of places) {
    // Since React 19, a place and its segment have the same number.
    const name = calls.size > 0 ? calls.get(id) : id.replace(/[BP](?=:[\da-f]+$)/, 'S');
    const segment = segments.get(name ?? '');
    if (!segment) continue;
    segments.delete(name as string);
    parts.set(place, segment);
    wrappers.add(wrapperOf(segment));
  }
  const fill = (parent: ParentNode): void => {
    const children: ChildNode[] = [];
    const waiting = parent.children.toReversed();
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      const segment = parts.get(node);
      const before = children.at(-1);
      if (segment && before?.type === 'comment' && before.data === '$?') {
        before.data = '$';
        dropStandIn(waiting);
      }
      if (segment) for (const child of segment.children.toReversed()) waiting.push(child);
      else if (!wrappers.has(node)) children.push(node);
    }
    adopt(parent, children);
  };
  traverse(root, {
    head(node: AnyNode): undefined {
      if (isElement(node) && node.children.some((child) => parts.has(child) || wrappers.has(child))) fill(node);
    },
  });
}

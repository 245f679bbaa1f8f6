// A browser's DOM as plain data. Parsing its HTML would give another tree: a script can put a <div> into a <p>.

import { type ChildNode, Comment, Document, Element, ProcessingInstruction, Text } from 'domhandler';
import { adopt } from './adopt.js';

const XHTML = 'http://www.w3.org/1999/xhtml';

/** A comment is named `#comment`. HTML elements have no `namespace`. */
export interface LiveElement {
  name: string;
  attribs: Record<string, string>;
  children: LiveNode[];
  namespace?: string;
}

export type LiveNode = string | LiveElement;

export interface LiveTree {
  /** As markup, or empty. */
  doctype: string;
  children: LiveNode[];
}

function nodeOf(node: LiveNode): ChildNode {
  if (typeof node === 'string') return new Text(node);
  const { name, attribs, namespace = XHTML } = node;
  if (name === '#comment') return new Comment(node.children.join(''));
  const element = new Element(name, Object.assign(Object.create(null), attribs));
  element.namespace = namespace;
  const children = node.children.map(nodeOf);
  return adopt(element, name === 'template' && namespace === XHTML ? [adopt(new Document([]), children)] : children);
}

export function documentOfLive({ doctype, children }: LiveTree): Document {
  const declared = doctype
    ? [Object.assign(new ProcessingInstruction('!doctype', doctype.slice(1, -1)), { 'x-name': 'html' })]
    : [];
  const document = adopt(new Document([]), [...declared, ...children.map(nodeOf)]);
  document['x-mode'] = doctype ? 'no-quirks' : 'quirks';
  return document;
}

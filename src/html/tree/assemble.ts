// Puts the parts of a page where a browser shows them, although the markup has them elsewhere.
import { type AnyNode, type ChildNode, type Document, Element } from 'domhandler';
import { Name } from '../links/html/Name.js';
import { isElement, traverse } from '../select/tree.js';
import { adopt } from './adopt.js';
import { unmadeTreeOf } from './Branch.js';
import { parseHtml } from './parseHtml.js';
import { placeShadowRoots } from './shadowRoots.js';
import { placeStreamedParts } from './streamedParts.js';

const hasOwnSource = (node: AnyNode): node is Element =>
  isElement(node) && node.name === 'iframe' && Boolean(node.attribs.srcdoc) && !('hidden' in node.attribs);

/** The frame is followed by its content, as in a rendered page. */
function withContent(frame: Element): ChildNode[] {
  const html = parseHtml(Buffer.from(frame.attribs.srcdoc)).children.find(isElement);
  const box = Object.assign(new Element('div', { 'data-frame': 'about:srcdoc' }), { namespace: frame.namespace });
  return [frame, adopt(box, html?.children.findLast(isElement)?.children ?? [])];
}

function placeFrames(root: Document): void {
  traverse(root, {
    head: (node) => (isElement(node) && 'data-frame' in node.attribs ? 'skip' : undefined),
    tail(node: AnyNode): void {
      if (!isElement(node) || !node.children.some(hasOwnSource)) return;
      adopt(
        node,
        node.children.flatMap((child) => (hasOwnSource(child) ? withContent(child) : child)),
      );
    },
  });
}

/** Changes `root`, which was parsed from `utf8`. A page without such parts costs only a look at its tags. */
export function assemble(root: Document, utf8: Buffer): Document {
  const tree = unmadeTreeOf(root);
  if (tree?.has(Name.TEMPLATE) ?? true) {
    if (utf8.includes('S:')) placeStreamedParts(root);
    if (utf8.includes('shadowroot')) placeShadowRoots(root);
  }
  if ((tree?.has(Name.IFRAME) ?? true) && utf8.includes('srcdoc')) placeFrames(root);
  return root;
}

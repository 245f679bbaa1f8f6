import { type Document, ProcessingInstruction } from 'domhandler';
import { parseWithParse5 } from './parse5.js';

export interface Doctype {
  node: ProcessingInstruction;
  mode: Document['x-mode'];
}

const STANDARD: Doctype = {
  node: Object.assign(new ProcessingInstruction('!doctype', '!DOCTYPE html'), {
    'x-name': 'html',
    'x-publicId': '',
    'x-systemId': '',
  }),
  mode: 'no-quirks',
};

/** The last doctype is cached, since the pages of a site mostly share one. */
let last = { source: '', doctype: STANDARD };

/** `source` runs from `<!` to `>`. The node is shared: clone it. */
export function readDoctype(source: string): Doctype {
  if (/^<!doctype html>$/i.test(source)) return STANDARD;
  if (source !== last.source) {
    const document = parseWithParse5(source) as Document;
    last = { source, doctype: { node: document.children[0] as ProcessingInstruction, mode: document['x-mode'] } };
  }
  return last.doctype;
}

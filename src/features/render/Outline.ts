import type { AnyNode } from 'domhandler';
import { isElement, traverse } from '../../html/select/tree.js';

const UNSEEN = /^(style|noscript|template|iframe|link|script)$/;
const FURNITURE = /^(head|a|nav|header|footer)$/;
/** The attributes whose values a reader can take from a page. */
const TELLING = ['href', 'src', 'srcset', 'content'];

/** What a reader can take from a page, by which its served and its rendered state are compared. */
export class Outline {
  /** Without white space, and without the year, which many a footer gets from a script. */
  readonly text: string;
  /** The length of the text outside links, menus, banners and footers. */
  prose = 0;
  /** Addresses, meta data and anchors. */
  readonly values = new Set<string>();

  constructor(root: AnyNode) {
    const texts: string[] = [];
    let furniture = 0;
    traverse(root, {
      head: (node) => {
        if (node.type === 'text') {
          const text = node.data.replace(/\s+/g, '');
          texts.push(text);
          if (furniture === 0) this.prose += text.length;
        }
        if (!isElement(node)) return undefined;
        const { name, attribs, children } = node;
        if (name === 'link' && /canonical|alternate|next/.test(attribs.rel)) this.values.add(attribs.href);
        if (UNSEEN.test(name) && attribs.type !== 'application/ld+json') return 'skip';
        for (const key of TELLING) if (attribs[key] && attribs[key] !== '#') this.values.add(attribs[key]);
        if (attribs.id && (children.length > 0 || name === 'a')) this.values.add(attribs.id);
        if (FURNITURE.test(name) || name === 'script') furniture++;
        return undefined;
      },
      tail(node): void {
        if (isElement(node) && (FURNITURE.test(node.name) || node.name === 'script')) furniture--;
      },
    });
    this.text = texts.join('').replaceAll(String(new Date().getFullYear()), '');
  }

  hasMoreThan(served: Outline): boolean {
    return this.text !== served.text || [...this.values].some((value) => !served.values.has(value));
  }
}

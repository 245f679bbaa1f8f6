// biome-ignore-all lint/performance/useDomNodeTextContent: only the text that is shown counts
// Each function's source is sent to the browser, so it must be self-contained.

import type { Watcher } from './watchPage.js';

export interface PageContent {
  html: string;
  /** The title and the first headings. */
  headings: string[];
  /** The start of the visible text. */
  text: string;
}

/** Serialises the page with its shadow trees flattened. Null if the HTML is longer than `most`. */
export function readPage({ shadowRoots }: Watcher, url: string, most: number): PageContent | null {
  const shadows = new Map(shadowRoots.map((root) => [root.host as Node, root]));
  // In a document without a window, a copy runs no code and loads nothing.
  const inert = document.implementation.createHTMLDocument();
  const flattened = (node: Node): Node => {
    const copy = inert.importNode(node, node instanceof HTMLTemplateElement);
    const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const children = assigned.length > 0 ? assigned : (shadows.get(node) ?? node).childNodes;
    for (const child of children) copy.appendChild(flattened(child));
    return copy;
  };
  const source = document.documentElement ?? inert.documentElement;
  const root = (shadows.size > 0 ? flattened(source) : inert.importNode(source, true)) as Element;
  for (const fallback of root.querySelectorAll('noscript')) fallback.remove();
  // A router may have moved the page to an address in another folder.
  if (location.href.split('#')[0] !== url.split('#')[0] && !root.querySelector('base[href]')) {
    root.querySelector('head')?.prepend(Object.assign(inert.createElement('base'), { href: location.href }));
  }
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : '';
  const html =
    doctype + (document.contentType === 'text/html' ? root.outerHTML : new XMLSerializer().serializeToString(root));
  const headings = [...root.querySelectorAll('title, h1, h2, main, article')].slice(0, 6);
  return html.length > most
    ? null
    : {
        html,
        headings: headings.map(({ textContent }) => (textContent ?? '').trim().slice(0, 100)),
        text: document.body?.innerText.trim().slice(0, 2000) ?? '',
      };
}

/** Scrolls down by one screen: the page, or else its largest part that scrolls. Returns whether anything moved. */
export function scrollOneScreen(): boolean {
  const scrolls = (element: Element): boolean =>
    element.scrollHeight > element.clientHeight && /auto|scroll/.test(getComputedStyle(element).overflowY);
  const area = ({ clientWidth, clientHeight }: Element): number => clientWidth * clientHeight;
  const move = (element: Element | null | undefined): boolean => {
    const before = element?.scrollTop;
    element?.scrollBy({ top: element.clientHeight, behavior: 'instant' });
    return element?.scrollTop !== before;
  };
  if (move(document.scrollingElement)) return true;
  if (move([...document.querySelectorAll('*')].filter(scrolls).sort((a, b) => area(b) - area(a))[0])) return true;
  // A list that is shorter than the screen may still wait for the event.
  window.dispatchEvent(new Event('scroll'));
  return false;
}

/** Clicks the first enabled element, even under a banner. Returns whether there was one. */
export function clickFirst(elements: object[]): boolean {
  const first = (elements as Element[]).find((element) => !element.matches(':disabled'));
  first?.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, composed: true }));
  return first !== undefined;
}

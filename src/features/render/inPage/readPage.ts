// biome-ignore-all lint/performance/useDomNodeTextContent: only the text that is shown counts
// Each function's source is sent to the browser, so it must be self-contained.

import type { Watcher } from './watchPage.js';

/** As `LiveNode` of src/html/tree/liveTree.ts. */
type Copy = string | { name: string; attribs: Record<string, string>; children: Copy[]; namespace?: string };

export interface PageContent {
  /** The page's `LiveTree` as JSON, which crosses the protocol many times faster than an object. */
  tree: string;
  /** The title and the first headings. */
  headings: string[];
  /** The start of the visible text. */
  text: string;
  /** Whether it shows nothing, or little more than that it is loading. */
  isBlank: boolean;
  asksPassword: boolean;
}

/** Copies the DOM as it is shown, with its shadow trees and the frames of its origin. Null if it is far over `most`. */
export function readPage(watcher: Watcher, url: string, most: number): PageContent | null {
  const MOST_DEPTH = 512;
  const MOST_BLANK = 200;
  const shadows = new Map(watcher.shadowRoots.map((root) => [root.host as Node, root]));
  const headings: string[] = [];
  /** The copies of the slots that hold elements, each with its host. */
  const slots = new Map<Copy, Element>();
  let asksPassword = false;

  function childrenOf(element: Element): Iterable<Node> {
    if (element.localName === 'template') return (element as HTMLTemplateElement).content?.childNodes ?? [];
    const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes?.() : undefined;
    return assigned?.length ? assigned : (element.shadowRoot ?? shadows.get(element) ?? element).childNodes;
  }

  /** Makes what is slotted a child of `host` again. The shadow elements around a slot end at it, which keeps the order. */
  function lift(copies: Copy[], host: Element): Copy[] {
    return copies.flatMap((copy) => [copy, ...cutAtSlot(copy, host)]);
  }

  function cutAtSlot(copy: Copy, host: Element): Copy[] {
    if (typeof copy === 'string') return [];
    if (slots.get(copy) === host) return copy.children.splice(0);
    for (const [index, child] of copy.children.entries()) {
      const cut = cutAtSlot(child, host);
      if (cut.length > 0) return [...cut, ...lift(copy.children.splice(index + 1), host)];
    }
    return [];
  }

  /** A child that no slot shows stays too, as a hidden one. */
  function withLightChildren(shown: Copy[], host: Element, root: ShadowRoot, depth: number): Copy[] {
    const slotted = new Set([...root.querySelectorAll('slot')].flatMap((slot) => slot.assignedElements?.() ?? []));
    const unshown: Copy[] = [];
    for (const child of host.children) if (!slotted.has(child)) add(child, unshown, depth + 1);
    for (const copy of unshown) if (typeof copy === 'object') copy.attribs.hidden = '';
    return [...lift(shown, host), ...unshown];
  }

  function attributesOf(element: Element): Record<string, string> {
    const attribs: Record<string, string> = {};
    const base = element.ownerDocument === document ? undefined : element.baseURI;
    for (const name of element.getAttributeNames()) {
      const value = element.getAttribute(name) ?? '';
      const isUrl = base && /^(href|src|action|poster)$/.test(name) && URL.canParse(value, base);
      attribs[name] = isUrl ? new URL(value, base).href : value;
    }
    return attribs;
  }

  function add(node: Node, copies: Copy[], depth: number): void {
    if (node.nodeType === Node.COMMENT_NODE)
      copies.push({ name: '#comment', attribs: {}, children: [node.nodeValue ?? ''] });
    else if (node.nodeType !== Node.ELEMENT_NODE || depth > MOST_DEPTH) {
      const [last, text] = [copies.at(-1), node.textContent ?? ''];
      if (typeof last === 'string') copies[copies.length - 1] = last + text;
      else if (text) copies.push(text);
    } else if ((node as Element).localName !== 'noscript') addElement(node as Element, copies, depth);
  }

  function addElement(element: Element, copies: Copy[], depth: number): void {
    const { localName: name, namespaceURI } = element;
    const children: Copy[] = [];
    const namespace = namespaceURI?.endsWith('/xhtml') ? undefined : (namespaceURI ?? undefined);
    const copy = { name, attribs: attributesOf(element), children, namespace };
    copies.push(copy);
    for (const child of childrenOf(element)) add(child, children, depth + 1);
    if (name === 'slot' && (element as HTMLSlotElement).assignedElements?.().length)
      slots.set(copy, (element.getRootNode() as ShadowRoot).host);
    const root = element.shadowRoot ?? shadows.get(element);
    if (root && element.childElementCount > 0) copy.children = withLightChildren(children, element, root, depth);
    if (headings.length < 6 && /^(title|h1|h2|main|article)$/.test(name))
      headings.push((element.textContent ?? '').trim().slice(0, 100));
    asksPassword ||= name === 'input' && element.matches('[type=password]') && element.checkVisibility();
    const frame =
      name === 'iframe' && element.checkVisibility() ? (element as HTMLIFrameElement).contentDocument : null;
    if (!frame?.body?.hasChildNodes()) return;
    const framed: Copy[] = [];
    copies.push({ name: 'div', attribs: { 'data-frame': frame.URL }, children: framed });
    for (const child of frame.body.childNodes) add(child, framed, depth + 1);
  }

  const children: Copy[] = [];
  if (document.documentElement) add(document.documentElement, children, 0);
  // A router may have moved the page to an address in another folder.
  if (location.href.split('#')[0] !== url.split('#')[0] && !document.querySelector('base[href]')) {
    const head = typeof children[0] === 'object' && children[0].children[0];
    if (typeof head === 'object')
      head.children.unshift({ name: 'base', attribs: { href: location.href }, children: [] });
  }
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : '';
  const tree = JSON.stringify({ doctype, children });
  const text = watcher.shownText().trim().slice(0, 2000);
  const isBlank =
    text.length <= MOST_BLANK && (watcher.saysLoading(text) || (text === '' && !tree.includes('"name":"a"')));
  return tree.length > 8 * most ? null : { tree, headings, text, isBlank, asksPassword };
}

/** Scrolls down by one screen: the page, or else its largest part that scrolls. Returns whether anything moved. */
export function scrollOneScreen(watcher: Watcher): boolean {
  const move = (element: Element | null | undefined): boolean => {
    const before = element?.scrollTop;
    element?.scrollBy({ top: element.clientHeight, behavior: 'instant' });
    return element?.scrollTop !== before;
  };
  if (move(document.scrollingElement) || move(watcher.largestPane())) return true;
  // A list that is shorter than the screen may still wait for the event.
  window.dispatchEvent(new Event('scroll'));
  return false;
}

/** Clicks the first enabled element, even under a banner. Returns whether there was one. */
export function clickFirst(elements: object[]): boolean {
  const first = (elements as Element[]).find((element) => !element.matches(':disabled, [aria-disabled=true]'));
  first?.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, composed: true }));
  return first !== undefined;
}

/** The console's own function, which the protocol can lend. */
declare function getEventListeners(target: EventTarget): { scroll?: unknown };

/** How many screens there are to scroll through, if a script may load images on the way. */
export function watchedScreens(watcher: Watcher): number {
  const pane = watcher.mainPane();
  const listens = [window, document, pane].some((one) => one && getEventListeners(one).scroll);
  if (!watcher.watchesScrolling && !listens) return 0;
  const inPane = pane ? Math.ceil(pane.scrollHeight / pane.clientHeight) - 1 : 0;
  return Math.ceil(document.documentElement.scrollHeight / innerHeight) - 1 + inPane;
}

/** Shows the page from its top, with its main pane at full height, and returns the page's size. */
export function unfold(watcher: Watcher): { width: number; height: number } {
  // The browser would not paint these so far from the window.
  for (const element of document.querySelectorAll<HTMLElement>('body *'))
    if (getComputedStyle(element).contentVisibility === 'auto') element.style.contentVisibility = 'visible';
  const pane = watcher.mainPane();
  const unseen = pane ? pane.scrollHeight - pane.clientHeight : 0;
  const heights = new Map<HTMLElement, number>();
  for (let box = pane; box; box = box.assignedSlot ?? box.parentElement ?? (box.parentNode as ShadowRoot).host)
    heights.set(box as HTMLElement, Number.parseFloat(getComputedStyle(box).height) + unseen);
  // A pane with a fixed position gives the document no height.
  if (pane) heights.set(document.documentElement, document.documentElement.scrollHeight + unseen);
  for (const [{ style }, height] of heights) style.setProperty('min-height', `${height}px`, 'important');
  pane?.scrollTo({ top: 0, behavior: 'instant' });
  scrollTo({ top: 0, behavior: 'instant' });
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  return { width: Math.max(innerWidth, scrollWidth), height: Math.max(innerHeight, scrollHeight) };
}

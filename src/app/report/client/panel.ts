import type { View } from './cells.js';
import { findAll } from './dom.js';
import { type Shown, VIEWS } from './views.js';

declare const location: { hash: string };
declare const history: { pushState(state: null, unused: string, url: string): void; back(): void };
declare function addEventListener(type: string, listener: () => void): void;

function viewInAddress(): [View, string] | undefined {
  const [[view, key] = ['', '']] = new URLSearchParams(location.hash.slice(1));
  return Object.hasOwn(VIEWS, view) ? [view as View, key] : undefined;
}

/** Shows the view that the address names over the report, so that Back, Forward and bookmarks work. */
export function startPanel(): void {
  const [panel, title, body, back, close] = ['', '-title', '-body', '-back', '-close'].map(
    (part) => findAll(`#panel${part}`)[0],
  );
  /** The views that the open panel has shown, which keep their filters and pages. */
  const visited = new Map<string, { shown: Shown | undefined; scrollTop: number }>();
  let current: { scrollTop: number } | undefined;
  const follow = async (): Promise<void> => {
    const { hash } = location;
    if (current) current.scrollTop = panel.scrollTop;
    if (!panel.open) visited.clear();
    const wanted = viewInAddress();
    if (!wanted) return panel.close();
    const view = visited.get(hash) ?? { shown: await VIEWS[wanted[0]](wanted[1]), scrollTop: 0 };
    if (location.hash !== hash) return;
    visited.set(hash, view);
    current = view;
    const { shown } = view;
    title.textContent = shown?.title ?? 'This report has no such entry';
    body.replaceChildren(...(shown?.content ?? []));
    back.hidden = !panel.open;
    if (!panel.open) panel.showModal();
    title.focus();
    panel.scrollTop = view.scrollTop;
  };
  addEventListener('hashchange', () => void follow());
  back.addEventListener('click', () => history.back());
  close.addEventListener('click', () => panel.close());
  // A click on the backdrop has the dialog itself as its target.
  panel.addEventListener('click', ({ target }) => target === panel && panel.close());
  panel.addEventListener('close', () => !panel.open && viewInAddress() && history.pushState(null, '', '#report'));
  void follow();
}

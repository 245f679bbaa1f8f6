// Each function's source is sent to the browser, so it must be self-contained.

import type { Watcher } from './watchPage.js';

/** Keeps of the watched elements those further down that wait for their content, and returns how many. */
export function findLazyParts(watcher: Watcher): number {
  const MEDIA = 'a, img, picture, svg, video, iframe, canvas, input';
  const isWaiting = (element: Element): boolean => {
    const text = element.textContent?.trim() ?? '';
    const isEmpty = text === '' && !element.matches(MEDIA) && !element.querySelector(MEDIA) && !element.shadowRoot;
    return (isEmpty || watcher.saysLoading(text)) && element.getBoundingClientRect().top >= innerHeight;
  };
  watcher.watched = new Set([...watcher.watched].filter(isWaiting));
  return watcher.watched.size;
}

/** Scrolls to the one with that index. Returns whether the page had to move. */
export function showLazyPart(watcher: Watcher, index: number): boolean {
  const element = [...watcher.watched][index];
  const { top } = element.getBoundingClientRect();
  if (!element.isConnected || (top >= 0 && top < innerHeight)) return false;
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  return true;
}

/** Shows the blocks further down that fade in only while they are in view. */
export function showFadedParts(): void {
  const LEAST_HEIGHT = 16;
  for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
  for (const element of document.querySelectorAll<HTMLElement>('body *')) {
    const { opacity, position, display } = getComputedStyle(element);
    if (opacity !== '0' || !/static|relative/.test(position) || display.startsWith('inline')) continue;
    const { top, height } = element.getBoundingClientRect();
    if (top < innerHeight / 2 || height < LEAST_HEIGHT || element.matches('input, button')) continue;
    for (const [name, value] of Object.entries({ opacity: '1', transform: 'none', visibility: 'visible' }))
      element.style.setProperty(name, value, 'important');
  }
}

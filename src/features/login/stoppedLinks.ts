// Runs on a thinker.
import type { Document as RootNode } from 'domhandler';
import type { Document } from '../../html/links/Document.js';
import { select } from '../../html/select/index.js';
import { matches } from './patterns.js';

const NOFOLLOW = /(?:^|[\s,])nofollow(?:[\s,]|$)/i;

/** The URLs to which the page leads only by links that say nofollow, but for those that match `follow`. */
export function stoppedLinks(document: Document, root: RootNode, follow: string | null): Set<string> {
  const [stopped, free] = [new Set<string>(), new Set<string>()];
  for (const link of select(root, 'a[href], area[href], link[href]')) {
    const target = document.target(link.attribs.href);
    if (!target) continue;
    const isStopped = NOFOLLOW.test(link.attribs.rel ?? '') && !(follow !== null && matches(follow, target.url));
    (isStopped ? stopped : free).add(target.url);
  }
  for (const target of free) stopped.delete(target);
  return stopped;
}

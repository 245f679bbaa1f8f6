import type { Element } from 'domhandler';
import { isHidden } from '../content/roles.js';
import type { Resolver } from '../select/absoluteUrl.js';
import { nextElement } from '../select/tree.js';

/** The address of a visible frame of the page's origin, unless a browser has put the frame's content after it. */
export function contentFrameUrl(frame: Element, resolve: Resolver): string | undefined {
  const { src, width, height } = frame.attribs;
  if (!src?.trim() || isHidden(frame) || /^[0-2](?:px)?$/.test(width) || /^[0-2](?:px)?$/.test(height))
    return undefined;
  if (nextElement(frame)?.attribs['data-frame'] !== undefined) return undefined;
  const [url, page] = [URL.parse(resolve(src) ?? ''), URL.parse(resolve('') ?? '')];
  return url?.protocol.startsWith('http') && url.origin === page?.origin ? url.href : undefined;
}

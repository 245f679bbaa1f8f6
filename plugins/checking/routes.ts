import type { Resource } from '../../src/index.js';
import { splitFragment } from './faults.js';

const ID_PARAMETER = /(?<=[?&])id=([^&]*)&?/;

export function isRoute(fragment: string): boolean {
  return fragment[0] === '/' || fragment[0] === '!';
}

/** As `splitFragment`, but a hash route that the crawl has taken up is a document, with its `?id=` as the anchor. */
export function splitAnchor(url: string, resources: ReadonlyMap<string, Resource>): [document: string, anchor: string] {
  const [document, fragment] = splitFragment(url);
  if (!isRoute(fragment)) return [document, fragment];
  const [route, anchor] = splitFragment(fragment);
  if (resources.has(`${document}#${route}`)) return [`${document}#${route}`, anchor];
  const id = ID_PARAMETER.exec(route)?.[1] ?? anchor;
  const bare = route.replace(ID_PARAMETER, '').replace(/[?&]$/, '');
  if (resources.has(`${document}#${bare}`)) return [`${document}#${bare}`, id];
  return [document, /^!?\/?$/.test(bare) && resources.get(document)?.rendered ? id : fragment];
}

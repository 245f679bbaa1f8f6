import type { Resolver } from '../select/absoluteUrl.js';

/** What leads to a folder, a path, and a fragment, where the URL parser would change neither of the last two. */
const PLAIN_HREF = /^((?:\.\.\/)*|\/|\.\/)((?:[\w-][\w.-]*(?:\/|(?=#|$)))*)(#[!#-;=?-_a-~]*)?$/;
const LONGEST_PLAIN = 500;

/** Answers as `resolve` does, but asks it only once for each folder that plain links start from. */
export function quickResolver(resolve: Resolver): Resolver {
  const known = new Map<string, string | undefined>();
  const remembered: Resolver = (href) => {
    if (!known.has(href)) known.set(href, resolve(href));
    return known.get(href);
  };
  if (!remembered('./')?.startsWith('http')) return remembered;
  return (href) => {
    const parts = href.length <= LONGEST_PLAIN ? PLAIN_HREF.exec(href) : null;
    if (!parts) return remembered(href);
    const [, folder, path, fragment = ''] = parts;
    const start = remembered(folder || (path && './'));
    return start && start + path + fragment;
  };
}

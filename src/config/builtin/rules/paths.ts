import { unescape as percentDecode } from 'node:querystring';
import type { Rule, RuleAnswer } from '../../../api/rule.js';
import { foldersMeant, pathOf } from '../../../model/folders.js';
import { forbidIf, ignoreIf } from './answers.js';

export const onlyDeeperInSite: Rule<{ assets: boolean; checks: boolean; sitemaps: boolean }> = {
  name: 'OnlyDeeperInSite',
  config: {
    assets: { format: Boolean, default: false, doc: 'Whether assets may come from anywhere.' },
    checks: { format: Boolean, default: false, doc: 'Whether a link check may ask for links that lead anywhere.' },
    sitemaps: { format: Boolean, default: false, doc: 'Whether sitemaps may lie anywhere.' },
  },
  decide(
    { url, kind, baseUrl, typedUrl, baseSite, referrer, checkOnly, listed, isSitemap },
    { assets, checks, sitemaps },
  ): RuleAnswer {
    if (sitemaps && isSitemap) return undefined;
    if (referrer === null || (assets && kind === 'asset') || (checks && checkOnly)) return undefined;
    if (listed) return forbidIf(!listed.hasFolderOf(url), "outside the starting points' folders");
    const folders = foldersMeant(typedUrl, baseUrl);
    const isInside = folders.some((folder) => `${pathOf(url)}/`.startsWith(folder));
    return forbidIf(!baseSite || !isInside, `outside the base URL's folder ${folders[0]}`);
  },
};

export const boundedDepth: Rule<{ depth: { min: number; max: number | null } }> = {
  name: 'BoundedDepth',
  config: {
    depth: {
      min: { format: 'nat', default: 0, doc: 'The fewest folders in the path.' },
      max: { format: 'nat', default: null, doc: 'The most folders in the path.' },
    },
  },
  decide({ url }, { depth: { min, max } }): RuleAnswer {
    const folders = new URL(url).pathname.split('/').length - 2;
    return (
      ignoreIf(folders < min, `fewer than ${min} folders deep`) ??
      ignoreIf(max !== null && folders > max, `more than ${max} folders deep`)
    );
  },
};

function pathPrefix(value: string): void {
  if (value.includes('://')) throw new Error('write a path such as /private, not a URL');
}

export const forbiddenPath: Rule<{ path: string }> = {
  name: 'ForbiddenPath',
  config: { path: { format: pathPrefix, default: null, required: true, doc: 'The start of the paths to forbid.' } },
  decide({ url }, { path }): RuleAnswer {
    const prefix = percentDecode(path.startsWith('/') ? path : `/${path}`);
    return forbidIf(pathOf(url).startsWith(prefix), `the path starts with ${prefix}`);
  },
};

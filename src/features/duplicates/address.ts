import { withoutSessionId } from '../../model/url/sessionIds.js';

const TRACKING_PARAMETER =
  /^(utm_\w+|(pk|mtm|matomo|hsa|mc|vero|oly)_\w+|(g|d|fb|ms|tt|tw|y|ysc|igs)(cl|clk|h|l)?id|[gw]braid|gad_\w+|gclsrc|srsltid|_g[al]|_hs\w+|__hs\w+|mkt_tok|li_fat_id|ref|ref_src|source|spm|trk|cmpid|campaign)(=|$)/;
const INDEX_FILE = /\/(index|default)\.(s?html?|php|aspx?|jsp|cfm)$/i;

/** A long value of letters and digits, as a session has. */
const TOKEN = /(?<=[?&;])(\w{1,30})=(?=[\w-]{0,40}\d)(?=[\w-]{0,40}[a-z])[\w-]{16,}(?=[&;?]|$)/gi;

export function tokenNamesIn(url: string): string[] {
  return url.includes('=') ? Array.from(url.matchAll(TOKEN), ([, name]) => name).slice(0, 4) : [];
}

/** What the addresses of one page have in common. It does not say that the pages at them are the same. */
export function addressKey(url: string, ignoresTokens = false): string {
  const spelled = ignoresTokens ? url.replace(TOKEN, '').replace(/;(?=\?|$)/, '') : url;
  const { host, pathname, search } = new URL(withoutSessionId(spelled).toLowerCase());
  const parameters = search
    .slice(1)
    .split('&')
    .filter((parameter) => parameter !== '' && !TRACKING_PARAMETER.test(parameter));
  const path = pathname.replace(INDEX_FILE, '').split('/').filter(Boolean).join('/');
  return `${host.replace(/^www\./, '')}/${path}?${parameters.sort().join('&')}`;
}

export interface Twin {
  url: string;
  /** The page's own `rel=canonical`. */
  canonical: string | undefined;
  /** Whether this run got a good answer from it. */
  isCurrent: boolean;
}

/** Lower comes first. Only at a folder's slash do its relative links lead where they are meant to. */
function rankOf({ url, canonical, isCurrent }: Twin, baseOrigin: string): number[] {
  const { origin, pathname, search } = new URL(url);
  const ending = pathname.endsWith('/') ? 0 : INDEX_FILE.test(pathname) ? 1 : 2;
  const capitals = pathname.replace(/%..|[^A-Z]/g, '').length;
  return [+!isCurrent, +(url !== canonical), +(origin !== baseOrigin), search.length, ending, capitals, url.length];
}

/** The one that stands for all, whatever their order. */
export function leadingTwin<T extends Twin>(twins: T[], baseOrigin: string): T {
  const ranked = twins.map((twin) => ({ twin, rank: rankOf(twin, baseOrigin) }));
  return ranked.reduce((best, next) => {
    const at = next.rank.findIndex((value, index) => value !== best.rank[index]);
    return (at < 0 ? next.twin.url < best.twin.url : next.rank[at] < best.rank[at]) ? next : best;
  }).twin;
}

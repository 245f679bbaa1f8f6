import { withoutSessionId } from './sessionIds.js';

const TRACKING_PARAMETER =
  /^(utm_\w+|(pk|mtm|matomo|hsa|mc|vero|oly)_\w+|(g|d|fb|ms|tt|tw|y|ysc|igs)(cl|clk|h|l)?id|[gw]braid|gad_\w+|gclsrc|srsltid|_g[al]|_hs\w+|__hs\w+|mkt_tok|li_fat_id|ref|ref_src|source|spm|trk|cmpid|campaign)(=|$)/;
export const INDEX_FILE = /\/(index|default)\.(s?html?|php|aspx?|jsp|cfm)$/i;

/** A long value of letters and digits, such as a session id. */
const TOKEN = /(?<=[?&;])(\w{1,30})=(?=[\w-]{0,40}\d)(?=[\w-]{0,40}[a-z])[\w-]{16,}(?=[&;?]|$)/gi;

export function tokenNamesIn(url: string): string[] {
  return url.includes('=') ? Array.from(url.matchAll(TOKEN), ([, name]) => name).slice(0, 4) : [];
}

/** A key that the spellings of one URL share. Equal keys do not prove that the pages are the same. */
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

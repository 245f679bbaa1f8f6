import { withoutSessionId } from './sessionIds.js';

const TRACKING_PARAMETER =
  /^(utm_\w+|(pk|mtm|matomo|hsa|mc|vero|oly)_\w+|(g|d|fb|ms|tt|tw|y|ysc|igs)(cl|clk|h|l)?id|[gw]braid|gad_\w+|gclsrc|srsltid|_g[al]|_hs\w+|__hs\w+|mkt_tok|li_fat_id|ref|ref_src|source|spm|trk|cmpid|campaign)(=|$)/;
export const INDEX_FILE = /\/(index|default)\.(s?html?|php|aspx?|jsp|cfm)$/i;

/** What the spellings of one URL share, up to its query. */
export function placeKey(url: string): string {
  const end = url.search(/[?#]/);
  const place = withoutSessionId(end < 0 ? url : url.slice(0, end)).toLowerCase();
  return place.replace(INDEX_FILE, '').replace(/^\w+:\/\/(www\.)?|\/(?=\/|$)/g, '');
}

/** A key that the spellings of one URL share. Equal keys do not prove that the pages are the same. */
export function addressKey(url: string): string {
  const [, query = ''] = /\?([^#]*)/.exec(withoutSessionId(url).toLowerCase()) ?? [];
  const parameters = query.split('&').filter((parameter) => parameter !== '' && !TRACKING_PARAMETER.test(parameter));
  return `${placeKey(url)}?${parameters.sort().join('&')}`;
}

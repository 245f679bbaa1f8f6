/** Names that a platform has reserved for its session id. Any other parameter has to show that it is one. */
const PARAMETER = '(?:jsessionid|phpsessid|oscsid|zenid|cgisessid|cftoken)=[^&;/?#]{8,}';
/** ASP.NET writes a folder such as `/(S(lit3py55t21z5v55vlm25s55))`. */
const FOLDER = '/\\((?:X\\(1\\))?S\\([a-z\\d]{24}\\)\\)(?=/)';

const ANY = new RegExp(`[;?&]${PARAMETER}|${FOLDER}`, 'i');
const IN_PATH = new RegExp(`;${PARAMETER}|${FOLDER}`, 'gi');
const IN_QUERY = new RegExp(`^(?:${PARAMETER}|cfid=\\d+)$`, 'i');

/** For an absolute URL. assembly/plainUrl.ts leaves every URL that could have a session id to the URL parser. */
export function withoutSessionId(url: string): string {
  if (!ANY.test(url) || !url.startsWith('http')) return url;
  const [, path, query = '', fragment] = /^([^?#]*)(?:\?([^#]*))?(.*)$/s.exec(url) as RegExpExecArray;
  const kept = query.split('&').filter((parameter) => !IN_QUERY.test(parameter));
  return path.replace(IN_PATH, '') + (kept.join('') === '' ? '' : `?${kept.join('&')}`) + fragment;
}

/**
 * Names that only a session id has. A general name could also be a talk's or a story's, so its value must look like an
 * id too.
 */
const OWN_NAME = '(?:jsessionid|phpsessid|oscsid|zenid|cgisessid|cftoken|sessid)=[^&;/?#]{8,}';
const GENERAL_NAME = '(?:session_?id=[a-z\\d]{16,}|sid=[a-f\\d]{32})(?=[&;/?#]|$)';
const PARAMETER = `(?:${OWN_NAME}|${GENERAL_NAME})`;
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

// A kind is a pattern for URLs that one part of a site's code makes. `*` stands for a page's name, and `#` for a number.

import { unescape as percentDecode } from 'node:querystring';
import { partsOf } from '../../model/url/parts.js';

type Parameter = [name: string, value: string];

const MOST_PARAMETERS = 8;
const MOST_ADDED_SEGMENTS = 2;
const PAGE_EXTENSION = /\.(s?html?|php\d?|aspx?|jsp|cfm|cgi|pl|do|action)$/i;
const PAGING = /^(\*\/)?((p|pg|page|paged|seite|pagina|start|offset|from|skip|cpage|comment-page)[-/=]?)?#\/?$/i;

const numbered = (text: string): string => text.replace(/\b(?=[a-f]*\d)[a-f\d]{7,}\b|\d+/gi, '#');
const decoded = (text: string): string => percentDecode(text.replaceAll('+', ' ')).replaceAll('_', ' ').toLowerCase();
const queryOf = (pairs: string[]): string => (pairs.length > 0 ? `?${pairs.sort().join('&')}` : '');

/** What tells the page from others: its parameters' values, or else the end of its path. */
function namesOf(path: string, parameters: Parameter[]): string[] {
  const last = path.split('/').findLast(Boolean)?.replace(PAGE_EXTENSION, '');
  return (parameters.length > 0 ? parameters.map(([, value]) => value) : [last ?? '']).filter(Boolean).map(decoded);
}

/** The kind of `url`, if it is made from the address of `page`: as its history, its feed or its translation may be. */
export function derivedKind(url: string, page: string): string | undefined {
  const [own, source] = [partsOf(url), partsOf(page)];
  if (url === page || own.origin !== source.origin || own.parameters.length > MOST_PARAMETERS) return undefined;
  const names = namesOf(source.path, source.parameters);
  const folder = source.path.replace(/\/$/, '');
  const isName = (text: string): boolean =>
    names.some((name) => text === name || text.endsWith(`:${name}`) || text.endsWith(`/${name}`));
  const holdsPage = (value: string): boolean =>
    isName(decoded(value)) || (folder !== '' && decoded(value).includes(decoded(folder)));
  const pairs = own.parameters.map(([name, value]) => `${name}=${holdsPage(value) ? '*' : numbered(value)}`);
  const isKept = ([name, value]: Parameter): boolean =>
    own.parameters.some((pair) => pair[0] === name && pair[1] === value);

  if (own.path === source.path) {
    if (source.parameters.length === 0) return `*${queryOf(pairs)}`;
    const isExtended = source.parameters.every(isKept) && own.parameters.length > source.parameters.length;
    return isExtended ? numbered(own.path) + queryOf(pairs) : undefined;
  }
  const rest =
    own.path.startsWith(folder) && folder !== '' && source.parameters.length === 0 ? own.path.slice(folder.length) : '';
  if (/^[/.]./.test(rest) && rest.split('/').filter(Boolean).length <= MOST_ADDED_SEGMENTS)
    return `*${numbered(rest)}${queryOf(pairs)}`;
  const segments = own.path.split('/').map((segment) => {
    const [, space = '', name] = /^(.*:)?(.*)$/.exec(segment) as RegExpExecArray;
    return names.includes(decoded(name.replace(PAGE_EXTENSION, ''))) ? `${space}*` : numbered(segment);
  });
  const kind = segments.join('/') + queryOf(pairs);
  return kind.includes('*') ? kind : undefined;
}

/** The pages from whose addresses `url` may be made, the likeliest first. */
export function sourcesOf(url: string, referrer: string | null): string[] {
  const { origin, path, parameters } = partsOf(url);
  const byOne = parameters.length > 1 && parameters.length <= MOST_PARAMETERS ? parameters : [];
  const bare = parameters.length > 0 ? [origin + path] : [];
  return [
    ...byOne.map((pair) => `${origin}${path}?${pair.join('=')}`),
    ...(referrer === null ? [] : [referrer]),
    ...bare,
  ];
}

/** The derived kinds that a URL with several parameters would have, whichever of them names its page. */
export function possibleKinds(url: string): string[] {
  const { path, parameters } = partsOf(url);
  if (parameters.length < 2 || parameters.length > MOST_PARAMETERS) return [];
  return parameters.map(
    (_, open) =>
      numbered(path) + queryOf(parameters.map(([name, value], at) => `${name}=${at === open ? '*' : numbered(value)}`)),
  );
}

/** For other URLs: their folder and extension, or their shape if it has a number. */
export function formatKind(url: string): string | undefined {
  const { path, parameters } = partsOf(url);
  const extension = PAGE_EXTENSION.test(path) ? undefined : /\.[a-z][a-z\d]{0,4}$/i.exec(path)?.[0];
  if (extension) return `${numbered(path.slice(0, path.lastIndexOf('/')))}/*${extension.toLowerCase()}`;
  const kind =
    numbered(path) + queryOf(parameters.slice(0, MOST_PARAMETERS).map(([name, value]) => `${name}=${numbered(value)}`));
  return kind.includes('#') ? kind : undefined;
}

/** Whether all that the kind adds to its page is the number of a further page. */
export function isPaging(kind: string): boolean {
  const [path, query = ''] = kind.split('?');
  const added = [
    ...(/^\*./.test(path) ? [path] : []),
    ...query.split('&').filter((pair) => pair !== '' && !pair.endsWith('=*')),
  ];
  return added.length > 0 && added.every((part) => PAGING.test(part));
}

const VIEW_WORD =
  /(?<![a-z])([a-z]{0,6}(history|diff)|(wiki|page)?edit|hist|quote|revisions?|rev|oldid|print(able|er)?|reply(to\w*)?|raw|source|info|backlinks?|blame|annotate|commits|export\w*|share|email|log-?in|sign-?in|register)(?![a-z])/i;
const COMMAND = /[?&](action|do|act|op|cmd|mode|task)=[^*&]/i;

/** Whether a word of the kind suggests a view. It takes the page itself to show that it is one. */
export function namesView(kind: string): boolean {
  return VIEW_WORD.test(kind);
}

/** The kind without the folders that it shares with `page`, whose names say nothing of what is made of that page. */
export function beyondFolders(kind: string, page: string): string {
  const [segments, folders] = [kind.split('/'), numbered(partsOf(page).path).split('/').slice(0, -1)];
  const shared = folders.findIndex((folder, at) => folder !== segments[at]);
  return segments.slice(shared < 0 ? folders.length : shared).join('/');
}

/** Whether the kind tells a program what to do with a page. */
export function hasCommand(kind: string): boolean {
  return COMMAND.test(kind);
}

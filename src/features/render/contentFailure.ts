// Tells a page whose content failed to load from one that only missed something optional.

import { unescape as percentDecode } from 'node:querystring';
import { routeStart } from '../../model/url/routes.js';
import type { PageContent } from './inPage/readPage.js';
import { type Failure, failure } from './protocol.js';
import { because } from './reasons.js';
import type { Subrequest } from './Traffic.js';

const NOT_FOUND = /^(error\W{1,3})?(404\W{0,4})?((page )?not found)\W{0,3}(404\W?)?$|^(error )?404$/i;
const TELLS_OF_ERROR =
  /\b(404|not found|error|failed|went wrong|(could not|couldn.t|unable to) (be )?(load|f[io]u?nd))/i;
/** In characters. An error page says little. */
const MOST_ERROR_TEXT = 1500;
/** Files such as docsify's `_sidebar.md`, which a router looks for in each folder and can do without. */
const OPTIONAL_PART = /\/_\w+\.md(\?|$)/;

export interface Evidence {
  url: string;
  content: PageContent;
  isUnfinished: boolean;
  loaded: Subrequest[];
  scriptError: string | undefined;
}

function urlWords(url: string): string[] {
  return percentDecode(url.slice(url.indexOf('/', url.indexOf('//') + 2)))
    .split(/[/?&=#!]/)
    .map((word) => word.replace(/\.(md|json|html?)$/, ''))
    .filter(Boolean);
}

/** The last word of the URL's hash route, or else of its path. */
function nameOf(url: string): string | undefined {
  const start = routeStart(url);
  return urlWords(start < 0 ? url.split('?')[0] : url.slice(0, start) + url.slice(start).split('?')[0]).at(-1);
}

function failureFrom({ url, failure: fault }: Subrequest): Failure {
  const { cause, reason, status } = fault as Failure;
  return failure(cause, because('render.contentFailed', url, reason), status);
}

/** Why an app shell's content failed to load, or undefined if it did load. */
export function contentFailure({ url, content, isUnfinished, loaded, scriptError }: Evidence): Failure | undefined {
  const name = nameOf(url) ?? '';
  const arrived = new Set(loaded.filter((one) => !one.failure).map((one) => one.url));
  const parts = loaded.filter((one) => !OPTIONAL_PART.test(one.url) && !(one.failure && arrived.has(one.url)));
  const failed = parts.filter((one) => one.failure);
  const data = parts.filter(({ isData }) => isData);
  const own = data.filter((one) => urlWords(one.url).includes(name));
  const isShort = content.text.length <= MOST_ERROR_TEXT;
  const saysMissing = content.headings.some((heading) => NOT_FOUND.test(heading));
  const showsError = saysMissing || (isShort && TELLS_OF_ERROR.test(content.text));
  const isOwnLost = own.length > 0 && own.every((one) => one.failure);
  if (isOwnLost && (showsError || isUnfinished || isShort || /\.md(\?|$)/.test(own[0].url))) return failureFrom(own[0]);
  if (own.length > 0 && !isOwnLost && content.text !== '') return undefined;

  const culprit = failed.findLast(({ isData }) => isData) ?? failed[0];
  const isDataLost = data.length > 0 && data.every((one) => one.failure);
  if (culprit && (isUnfinished || saysMissing || (showsError && isDataLost))) return failureFrom(culprit);
  if (saysMissing && isShort && !/404|not.?found/i.test(name))
    return failure('status', because('render.notFound'), 404);
  const isBroken = scriptError !== undefined && isUnfinished && content.text === '';
  return isBroken ? failure('parse', because('render.scriptFailed', String(scriptError))) : undefined;
}

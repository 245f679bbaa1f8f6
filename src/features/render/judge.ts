// Tells a page whose content failed to load from one that only missed something optional.

import { unescape as percentDecode } from 'node:querystring';
import { routeStart } from '../../model/url/routes.js';
import type { Reading } from './inPage/readPage.js';
import { type Failure, failure } from './protocol.js';
import { because } from './reasons.js';
import type { Loaded } from './Traffic.js';

const NOT_FOUND = /^(error\W{1,3})?(404\W{0,4})?((page )?not found)\W{0,3}(404\W?)?$|^(error )?404$/i;
const TELLS_OF_ERROR =
  /\b(404|not found|error|failed|went wrong|(could not|couldn.t|unable to) (be )?(load|f[io]u?nd))/i;
/** In characters. An error page says little. */
const MOST_ERROR_TEXT = 1500;
/** Menus and the like, which a router may look for in each folder. */
const OPTIONAL_PART = /\/_\w+\.md(\?|$)/;

export interface Evidence {
  url: string;
  reading: Reading;
  isUnfinished: boolean;
  loaded: Loaded[];
  scriptError: string | undefined;
}

function wordsOf(url: string): string[] {
  return percentDecode(url.slice(url.indexOf('/', url.indexOf('//') + 2)))
    .split(/[/?&=#!]/)
    .map((word) => word.replace(/\.(md|json|html?)$/, ''))
    .filter(Boolean);
}

/** The last word of its route, or of its path. */
function nameOf(url: string): string | undefined {
  const start = routeStart(url);
  return wordsOf(start < 0 ? url.split('?')[0] : url.slice(0, start) + url.slice(start).split('?')[0]).at(-1);
}

function blamed({ url, failure: fault }: Loaded): Failure {
  const { cause, reason, status } = fault as Failure;
  return failure(cause, because('render.contentFailed', url, reason), status);
}

/** For a page that has no content but what its scripts bring. */
export function contentFailure({ url, reading, isUnfinished, loaded, scriptError }: Evidence): Failure | undefined {
  const name = nameOf(url) ?? '';
  const arrived = new Set(loaded.filter((one) => !one.failure).map((one) => one.url));
  const parts = loaded.filter((one) => !OPTIONAL_PART.test(one.url) && !(one.failure && arrived.has(one.url)));
  const failed = parts.filter((one) => one.failure);
  const data = parts.filter(({ isData }) => isData);
  const own = data.filter((one) => wordsOf(one.url).includes(name));
  const isShort = reading.text.length <= MOST_ERROR_TEXT;
  const saysMissing = reading.headings.some((heading) => NOT_FOUND.test(heading));
  const showsError = saysMissing || (isShort && TELLS_OF_ERROR.test(reading.text));
  const isOwnLost = own.length > 0 && own.every((one) => one.failure);
  if (isOwnLost && (showsError || isUnfinished || isShort || /\.md(\?|$)/.test(own[0].url))) return blamed(own[0]);
  if (own.length > 0 && !isOwnLost && reading.text !== '') return undefined;

  const culprit = failed.findLast(({ isData }) => isData) ?? failed[0];
  const isDataLost = data.length > 0 && data.every((one) => one.failure);
  if (culprit && (isUnfinished || saysMissing || (showsError && isDataLost))) return blamed(culprit);
  if (saysMissing && isShort && !/404|not.?found/i.test(name))
    return failure('status', because('render.notFound'), 404);
  const isBroken = scriptError !== undefined && isUnfinished && reading.text === '';
  return isBroken ? failure('parse', because('render.scriptFailed', String(scriptError))) : undefined;
}

// Tells a page whose content failed to load from one that only missed something optional.

import { unescape as percentDecode } from 'node:querystring';
import { isFailingStatus, isGoneStatus } from '../../model/gaps.js';
import { routeStart } from '../../model/url/routes.js';
import { originOf } from '../../model/url/target.js';
import type { PageContent } from './inPage/readPage.js';
import { type Failure, failure, type RenderTask } from './protocol.js';
import { because } from './reasons.js';
import type { Subrequest } from './Traffic.js';

const NOT_FOUND = /^(error\W{1,3})?(404\W{0,4})?((page )?not found)\W{0,3}(404\W?)?$|^(error )?404$/i;
const TELLS_OF_ERROR =
  /\b(404|not found|error|failed|went wrong|(could not|couldn.t|unable to) (be )?(load|f[io]u?nd))/i;
/** In characters. An error page says little. */
const MOST_ERROR_TEXT = 1500;
/** Files such as docsify's `_sidebar.md`, which a router looks for in each folder and can do without. */
const OPTIONAL_PART = /\/_\w+\.md(\?|$)/;

/** In characters: a heading and a line. */
const NEXT_TO_NO_TEXT = 80;
const NO_ANSWER = /^(refused|connection|timeout|outage|wait|tls)$/;

export interface Evidence {
  task: RenderTask;
  content: PageContent;
  isUnfinished: boolean;
  loaded: Subrequest[];
  /** Whether a script tried to go to another address. */
  hasLeft: boolean;
  scriptError: string | undefined;
  hasGained(): boolean;
  /** The length of the text that the server sent, without links and menus. */
  servedProse(): number;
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

/** Behind a login, a query may hold a token. */
function failureFrom({ url, failure: fault }: Subrequest, { isGuarded }: RenderTask): Failure {
  const { cause, reason, status } = fault as Failure;
  return failure(cause, because('render.contentFailed', isGuarded ? url.split('?')[0] : url, reason), status);
}

function isTransient({ failure: fault }: Subrequest): boolean {
  return (
    fault !== undefined && (fault.cause === 'status' ? isFailingStatus(fault.status) : NO_ANSWER.test(fault.cause))
  );
}

/** The request to the page's own site that may well succeed later, and that the page is not whole without. */
function outageIn(parts: Subrequest[], { task, hasGained }: Evidence): Subrequest | undefined {
  const isNamed = ({ url }: Subrequest): boolean => urlWords(url).includes(nameOf(task.url) ?? '');
  const hasOwnData = parts.some((one) => one.isData && !one.failure && isNamed(one));
  return parts.find((one) => {
    if (!one.isOwn || !one.failure) return false;
    if (one.isSocket) return !hasGained();
    if (one.isUnanswered) return !hasOwnData || isNamed(one);
    return isTransient(one) && (one.isData || originOf(one.url) === originOf(task.url));
  });
}

/** Why a page's content failed to load, or undefined if it did load. */
export function contentFailure(evidence: Evidence): Failure | undefined {
  const { task, content, isUnfinished, loaded, scriptError } = evidence;
  const keyOf = ({ url, body }: Subrequest): string => `${url} ${body}`;
  const arrived = new Set(loaded.filter((one) => !one.failure).map(keyOf));
  const parts = loaded.filter((one) => !(one.failure && arrived.has(keyOf(one))));
  const outage = outageIn(parts, evidence);
  // Whatever has stopped a WebSocket, the page itself was allowed, and is missing.
  if (outage) return { ...failureFrom(outage, task), ...(outage.isSocket && { cause: 'connection' }) };
  const error = isUnfinished && scriptError !== undefined && because('render.scriptFailed', scriptError);
  const isFed = parts.some((one) => one.isData && one.isOwn && !one.failure);
  if (error && isFed && !parts.some((one) => one.failure)) return failure('parse', error);
  const isSuspect =
    isUnfinished || parts.some((one) => one.failure) || content.headings.some((one) => NOT_FOUND.test(one));
  if (!isSuspect || (routeStart(task.url) < 0 && evidence.servedProse() > NEXT_TO_NO_TEXT)) return undefined;
  const failed = shellFailure(
    evidence,
    parts.filter((one) => !OPTIONAL_PART.test(one.url)),
  );
  if (failed || !isUnfinished || task.isFrame || !(content.isBlank || (error && !isFed))) return failed;
  return failure('parse', error || because('render.blank'));
}

/** For a page that has no content but what its scripts load. */
function shellFailure(evidence: Evidence, parts: Subrequest[]): Failure | undefined {
  const { task, content, isUnfinished } = evidence;
  const name = nameOf(task.url) ?? '';
  const failed = parts.filter((one) => one.failure);
  const data = parts.filter(({ isData }) => isData);
  const own = data.filter((one) => urlWords(one.url).includes(name));
  const isShort = content.text.length <= MOST_ERROR_TEXT;
  const saysMissing = content.headings.some((heading) => NOT_FOUND.test(heading));
  const showsError = saysMissing || (isShort && TELLS_OF_ERROR.test(content.text));
  const isOwnLost = own.length > 0 && own.every((one) => one.failure);
  if (!evidence.hasGained() && !isUnfinished && !isOwnLost) return undefined;
  if (isOwnLost && (showsError || isUnfinished || isShort || /\.md(\?|$)/.test(own[0].url)))
    return failureFrom(own[0], task);
  if (own.length > 0 && !isOwnLost && content.text !== '') return undefined;

  const isDataLost = data.length > 0 && data.every((one) => one.failure);
  const denied = data.find((one) => one.isOwn && one.failure?.status === 401);
  if (denied && task.isGuarded && (isDataLost || evidence.hasLeft || content.asksPassword))
    return failureFrom(denied, task);
  const culprit = failed.findLast(({ isData }) => isData) ?? failed[0];
  if (
    culprit &&
    (isUnfinished ||
      saysMissing ||
      (isDataLost && culprit.isOwn && evidence.scriptError !== undefined && isShort) ||
      (showsError && isDataLost))
  ) {
    const lost = failureFrom(culprit, task);
    // A file that all pages share is missing, as after a bad deployment. That does not say that this page is gone.
    return isGoneStatus(lost.status) && !showsError ? failure('parse', lost.reason) : lost;
  }
  const isMissing = saysMissing && isShort && !/404|not.?found/i.test(name) && evidence.hasGained();
  return isMissing ? failure('status', because('render.notFound'), 404) : undefined;
}

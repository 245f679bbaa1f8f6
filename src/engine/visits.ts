// Each function takes a visit a step further, and returns the visit that takes its place.

import type { Cause } from '../api/records.js';
import { candidateOf, reasonOf, refuses, runRules } from '../config/components/runRules.js';
import { asHostOf } from '../config/sites/Sites.js';
import { linkTypesIn } from '../model/flags.js';
import type { Reason } from '../model/Reason.js';
import { because } from '../model/reasons.js';
import { type Result, UNREAD } from '../model/rows.js';
import { type ParseResult, type Refusal, unanswered, type Visit } from '../model/Visit.js';
import { cookieChecksum } from '../spiders/sites/Cookies.js';
import { isRedirect, redirectTarget } from '../spiders/sites/responses.js';
import type { Fetched } from '../spiders/sites/SiteSession.js';

import type { PlacedRequest } from './RequestPlanner.js';

export type ResponseVisit = Omit<Visit, 'result'> & { result: Result };

export function visitOf(url: string, { response, cookie, decisions }: Fetched, reading: number): ResponseVisit {
  const { status, mime, size, headers, kept, checksum } = response;
  const target = isRedirect(response) ? redirectTarget(response, url) : undefined;
  const redirectTo = target?.url ?? null;
  const result: Result = { state: 'FETCHED', status, mime, size, redirectTo, reason: null, cause: null };
  const isGood = status < 300 || target !== undefined;
  const { etag, 'last-modified': lastModified } = headers;
  const redirectFragment = target && /#(.*)/.exec(headers.location)?.[1];
  // With every key in place from the start, V8 copies the object many times faster.
  const visit: ResponseVisit = {
    result,
    timeMs: Math.round(response.timeMs),
    decisions,
    copy: isGood ? { reading, checksum, etag, lastModified, redirectFragment } : undefined,
    body: kept && { status, fetchedAt: Date.now(), ...kept },
    cookies: target && cookieChecksum(cookie),
    parseResult: undefined,
  };
  if (isGood) return visit;
  return isRedirect(response)
    ? ended(visit, 'FETCH_ERROR', 'protocol', because('badRedirect', headers.location))
    : ended(visit, 'FETCH_ERROR', 'status', because('status', status));
}

export function afterParserRules(
  visit: ResponseVisit,
  { request, site, base }: PlacedRequest,
  report: (problem: string) => void,
): ResponseVisit {
  if (site.parserRules.length === 0) return visit;
  const { status, mime } = visit.result;
  const candidate = {
    ...candidateOf(request, linkTypesIn(request.flags)[0], asHostOf(request, site), base, 0),
    status,
    mime,
  };
  const decisions = runRules('parser', site.parserRules, candidate, report);
  const last = decisions.at(-1);
  const decided = { ...visit, decisions: [...(visit.decisions ?? []), ...decisions] };
  return refuses(last) ? ended(decided, 'PARSE_IGNORED', 'rule', because('text', reasonOf(last))) : decided;
}

export function withParseResult(visit: ResponseVisit, parseResult: ParseResult): ResponseVisit {
  const { result, copy } = visit;
  if (parseResult.refusal) return refused(visit, parseResult.refusal);
  visit.parseResult = parseResult;
  if (parseResult.parsed) result.state = 'PARSED';
  result.size = parseResult.size ?? result.size;
  if (copy) copy.checksum = parseResult.checksum ?? copy.checksum;
  return copy && parseResult.pluginError !== undefined
    ? partlyRead(visit, 'parse', because('text', parseResult.pluginError))
    : visit;
}

/** A response that is no page is a failed fetch: nothing is taken from it. */
export function refused(visit: ResponseVisit, { cause, reason }: Refusal): ResponseVisit {
  const { status, mime, size } = visit.result;
  const result = { ...unanswered('FETCH_ERROR', cause, reason), status, mime, size };
  return { ...visit, result, copy: undefined, parseResult: undefined };
}

/** A parse error after which the response still becomes the page's stored copy. */
export function partlyRead(visit: ResponseVisit, cause: Cause, reason: Reason): ResponseVisit {
  return { ...ended(visit, 'PARSE_ERROR', cause, reason), copy: visit.copy && { ...visit.copy, reading: UNREAD } };
}

/** A parse error after which the page keeps the stored copy that it had. */
export function unreadable(visit: ResponseVisit, cause: Cause, reason: Reason): ResponseVisit {
  const { status, mime, size } = visit.result;
  return { ...visit, copy: undefined, result: { ...unanswered('PARSE_ERROR', cause, reason), status, mime, size } };
}

function ended(visit: ResponseVisit, state: Result['state'], cause: Cause, reason: Reason): ResponseVisit {
  return { ...visit, result: { ...visit.result, state, cause, reason } };
}

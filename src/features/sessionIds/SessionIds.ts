import type { FeatureHost } from '../../engine/Feature.js';
import { discard, type Outcome, redirectIn } from '../../engine/Outcome.js';
import type { QueuedRequest } from '../../model/QueuedRequest.js';
import type { PageSignature, Result } from '../../model/rows.js';
import { partsOf } from '../../model/url/parts.js';
import { withoutSessionId } from '../../model/url/sessionIds.js';
import { patternByLength, withoutParams } from '../../model/url/stripParams.js';
import { TOKENS, type Token } from './slots.js';
import { mayBeSessionId } from './tokens.js';

/** How many parameters of a site are tested. */
const MOST_TESTS = 3;

type Again = (from?: string) => Promise<Outcome>;

const signatureIn = ({ visit }: Outcome): PageSignature | undefined => visit.parseResult?.signature;

/** Whether the token is a cookie's value, or has changed or vanished in a second answer of the same page. */
function isSessionId({ pattern, value, isShared }: Token, first: Outcome, second: Outcome): boolean {
  const cookies = (second.fetched?.cookie ?? '').split('; ');
  if (cookies.some((cookie) => cookie.slice(cookie.indexOf('=') + 1).includes(value))) return true;
  if (!isShared || !signatureIn(second) || signatureIn(second)?.outline !== signatureIn(first)?.outline) return false;
  return !TOKENS.in(second.visit.parseResult)?.some((token) => token.pattern === pattern && token.value === value);
}

/** Whether a redirect gives another token each time, or none, and still leads to the same page. One to a random page does not. */
async function isHandedOut(pattern: string, target: string, again: Again): Promise<boolean> {
  const second = await again();
  const next = redirectIn(second);
  if (next === target || (next !== undefined && withoutParams(next, [pattern]) !== withoutParams(target, [pattern])))
    return false;
  const first = await again(target);
  const [one, other] = [signatureIn(first), signatureIn(next === undefined ? second : await again(next))];
  const isInLinks = TOKENS.in(first.visit.parseResult)?.some((token) => token.pattern === pattern);
  return one !== undefined && one.outline === other?.outline && (isInLinks === true || one.content === other?.content);
}

/** Tests the tokens in a site's links and redirects, and has a page read again without those that are session ids. */
export class SessionIds {
  /** By site and pattern. */
  readonly #verdicts = new Map<string, Promise<boolean>>();
  readonly #tests = new Map<string, number>();

  /** `learn` makes further pages lose a parameter. */
  constructor(
    private readonly host: FeatureHost,
    private readonly learn: (site: string, pattern: string) => void,
  ) {}

  async examine(request: QueuedRequest, first: Outcome, fetch: Again): Promise<Outcome> {
    if (request.method !== 'GET') return first;
    const outcomes = [first];
    const again: Again = async (from) => {
      const outcome = await fetch(from);
      outcomes.push(outcome);
      return outcome;
    };
    const target = redirectIn(first);
    const kept = await (target === undefined
      ? this.#page(request, first, again)
      : this.#redirect(request, first, target, again));
    for (const other of outcomes) if (other !== kept) discard(other, request, this.host.output.bodiesDir, kept);
    return kept;
  }

  async #page({ site }: QueuedRequest, first: Outcome, again: Again): Promise<Outcome> {
    let second: Promise<Outcome> | undefined;
    const verdicts = (TOKENS.in(first.visit.parseResult) ?? []).map((token) =>
      this.#verdict(site, token.pattern, async () => {
        second ??= again();
        return isSessionId(token, first, await second);
      }),
    );
    const clean = (await Promise.all(verdicts)).includes(true) ? await again() : undefined;
    return clean?.visit.parseResult ? clean : first;
  }

  /** A site that insists on its id gets it, but the page is stored under its URL without. */
  async #redirect({ url, site }: QueuedRequest, first: Outcome, target: string, again: Again): Promise<Outcome> {
    if (!target.startsWith(`${site}/`)) return first;
    let clean = withoutSessionId(target);
    for (const [name, value] of partsOf(clean).parameters) {
      const pattern = patternByLength(name, value);
      const isOne =
        mayBeSessionId(name, value) &&
        !url.includes(value) &&
        (await this.#verdict(site, pattern, () => isHandedOut(pattern, target, again)));
      if (isOne) clean = withoutParams(clean, [pattern]);
    }
    if (clean === target) return first;
    if (clean !== url)
      return { ...first, visit: { ...first.visit, result: { ...(first.visit.result as Result), redirectTo: clean } } };
    const page = await again(target);
    return redirectIn(page) === undefined ? page : first;
  }

  #verdict(site: string, pattern: string, test: () => Promise<boolean>): Promise<boolean> | undefined {
    const [key, tests] = [`${site} ${pattern}`, this.#tests.get(site) ?? 0];
    if (!this.#verdicts.has(key) && tests < MOST_TESTS) {
      this.#tests.set(site, tests + 1);
      this.#verdicts.set(
        key,
        test().then((isOne) => isOne && this.#adopt(site, pattern)),
      );
    }
    return this.#verdicts.get(key);
  }

  async #adopt(site: string, pattern: string): Promise<true> {
    this.learn(site, pattern);
    await this.host.command('strip', pattern);
    return true;
  }
}

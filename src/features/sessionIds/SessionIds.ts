import type { FeatureHost } from '../../engine/Feature.js';
import { discard, type Outcome } from '../../engine/Outcome.js';
import type { QueuedRequest } from '../../model/QueuedRequest.js';
import { TOKENS, type Token } from './slots.js';

/** How many pages of a site are fetched again to test a token. */
const MOST_TESTS = 3;

/** Whether the token is a cookie's value, or has changed or vanished in a second answer of the same page. */
function isSessionId({ pattern, value, isShared }: Token, first: Outcome, second: Outcome): boolean {
  const cookies = (second.fetched?.cookie ?? '').split('; ');
  if (cookies.some((cookie) => cookie.slice(cookie.indexOf('=') + 1).includes(value))) return true;
  const [before, after] = [first.visit.parseResult, second.visit.parseResult];
  if (!isShared || !after?.signature || after.signature.outline !== before?.signature?.outline) return false;
  return !TOKENS.in(after)?.some((token) => token.pattern === pattern && token.value === value);
}

/** Tests the tokens in a site's links, and has a page read again without those that are session ids. */
export class SessionIds {
  /** By site and pattern. */
  readonly #verdicts = new Map<string, Promise<boolean>>();
  readonly #tests = new Map<string, number>();

  /** `learn` makes further pages lose a parameter. */
  constructor(
    private readonly host: FeatureHost,
    private readonly learn: (site: string, pattern: string) => void,
  ) {}

  async examine(request: QueuedRequest, outcome: Outcome, again: () => Promise<Outcome>): Promise<Outcome> {
    const tokens = request.method === 'GET' ? (TOKENS.in(outcome.visit.parseResult) ?? []) : [];
    let second: Promise<Outcome> | undefined;
    const verdicts = tokens.map((token) => {
      const [{ site }, key] = [request, `${request.site} ${token.pattern}`];
      const tests = this.#tests.get(site) ?? 0;
      if (this.#verdicts.has(key) || tests >= MOST_TESTS) return this.#verdicts.get(key);
      this.#tests.set(site, tests + 1);
      second ??= again();
      const verdict = second.then((answer) => isSessionId(token, outcome, answer) && this.#adopt(site, token));
      this.#verdicts.set(key, verdict);
      return verdict;
    });
    const hasSessionId = (await Promise.all(verdicts)).includes(true);
    const clean = hasSessionId ? await again() : undefined;
    const kept = clean?.visit.parseResult ? clean : outcome;
    for (const other of [outcome, await second, clean]) {
      if (other && other.fetched?.response.kept?.file !== kept.fetched?.response.kept?.file)
        discard(other, request, this.host.output.bodiesDir);
    }
    return kept;
  }

  async #adopt(site: string, { pattern }: Token): Promise<true> {
    this.learn(site, pattern);
    await this.host.command('strip', pattern);
    return true;
  }
}

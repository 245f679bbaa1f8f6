import { namesLogin } from '../../html/signature/notices.js';
import { shareDomain } from '../../model/domains.js';
import type { Row } from '../../model/rows.js';
import type { LoginClient, LoginResponse } from './LoginClient.js';
import { lackingIn } from './pageWords.js';
import { isAt, shown } from './places.js';
import { REFUSALS, SIGNS } from './signs.js';

const MOST_REDIRECTS = 200;
const MOST_HOPS = 5;
const MOST_FORMS = 20;
/** The limit on requests for redirect targets that the crawl has not fetched. */
const MOST_REQUESTS = 20;
/** A page with this many characters of prose is more than its login box. */
const LEAST_PROSE = 1000;

/** A response such as an anonymous visitor gets in place of a protected page. */
export interface Barrier {
  url: string;
  evidence: string;
  /** Whether logged-in users meet such a barrier too: a 403, or a lone page with a login form. */
  isCommon: boolean;
}

export type RowLookup = (url: string) => Promise<Row | undefined>;

export function showsForm({ notes }: Row): boolean {
  return notes.copy?.signature?.shows === 'login';
}

/** Collects the responses of one site that could be barriers, and finds out which are. */
export class Barriers {
  readonly #refused = new Map<number | null, Row>();
  /** The redirecting rows, by their target. */
  readonly #redirects = new Map<string, Row>();
  readonly #forms: Row[] = [];
  /** Pages that may redirect by a Refresh or a script. */
  readonly #forwarding: Row[] = [];
  #hasPageWithoutForm = false;
  #requests = 0;

  constructor(
    private readonly client: LoginClient,
    private readonly rowAt: RowLookup,
    private readonly loginUrl: string | undefined,
  ) {}

  add(row: Row): void {
    const { url, status, redirectTo, cause, notes } = row;
    if (cause === 'wall' && status !== null && status >= 300) return;
    const mayForward = notes.copy?.signature?.forwards || cause === 'wall';
    if (mayForward && this.#forwarding.length < MOST_FORMS && !this.#isLoginPage(url)) this.#forwarding.push(row);
    if (REFUSALS.includes(status as number)) {
      if (!this.#refused.has(status)) this.#refused.set(status, row);
    } else if (redirectTo?.startsWith('http')) {
      const isKept = this.#redirects.size < MOST_REDIRECTS || this.#isLoginPage(redirectTo);
      const key = this.#isLoginPage(redirectTo) ? '' : shown(redirectTo);
      if (isKept && !this.#isLoginPage(url) && !this.#redirects.has(key)) this.#redirects.set(key, row);
    } else if (showsForm(row) || cause === 'wall') {
      if (this.#forms.length < MOST_FORMS && !this.#isLoginPage(url)) this.#forms.push(row);
    } else if (notes.copy?.signature) this.#hasPageWithoutForm = true;
  }

  get unauthorized(): Barrier | undefined {
    const row = this.#refused.get(401);
    return row && { url: row.url, evidence: `${shown(row.url)} answers HTTP 401`, isCommon: false };
  }

  /** The barrier that is the strongest evidence. */
  async find(): Promise<Barrier | undefined> {
    const found = this.unauthorized ?? (await this.#redirectToForm()) ?? (await this.#formInPlace());
    const [row] = this.#refused.values();
    return found ?? (row && { url: row.url, evidence: `${shown(row.url)} answers HTTP ${row.status}`, isCommon: true });
  }

  /** Whether the barrier's page can be read by now. */
  async isLifted({ url }: Barrier): Promise<boolean> {
    const seen = await this.#send(url, false);
    return seen !== undefined && seen.status < 300 && !seen.signs?.asksPassword && !seen.signs?.forwardsTo;
  }

  #isLoginPage(url: string): boolean {
    const { pathname, search } = new URL(url);
    return namesLogin(pathname + search) || (this.loginUrl !== undefined && isAt(url, this.loginUrl));
  }

  async #redirectToForm(): Promise<Barrier | undefined> {
    for (const row of this.#redirects.values()) {
      if (!(await this.#leadsToForm(row))) continue;
      return { url: row.url, evidence: `${shown(row.url)} ${SIGNS.loginRedirect}`, isCommon: false };
    }
    for (const row of this.#forwarding) {
      const redirectTo = (await this.#send(row.url, false))?.signs?.forwardsTo;
      if (!redirectTo || !(await this.#leadsToForm({ ...row, redirectTo }))) continue;
      return { url: row.url, evidence: `${shown(row.url)} ${SIGNS.loginRedirect}`, isCommon: false };
    }
    return undefined;
  }

  async #leadsToForm({ url: from, status, redirectTo }: Row): Promise<boolean> {
    const isMove = status === 301 || status === 308;
    for (let url = redirectTo, hops = 0; url?.startsWith('http') && hops < MOST_HOPS; hops++) {
      const isNear = shareDomain(new URL(from).hostname, new URL(url).hostname);
      if (this.#isLoginPage(url) && (isNear || !isMove)) return true;
      const row = await this.rowAt(url);
      if (row?.cause === 'action' || (isMove && !row?.status)) return false;
      if (row?.redirectTo) url = row.redirectTo;
      else if (row?.status && row.grant === 'full' && row.cause !== 'wall' && !showsForm(row)) return false;
      else {
        // The target may be out of scope, so it is asked for without any credential.
        const seen = this.#requests++ < MOST_REQUESTS ? await this.#send(url, true) : undefined;
        if (!seen?.signs?.asksPassword) url = seen?.redirectTo ?? null;
        else if (isNear && !isMove && (this.#hasPageWithoutForm || namesPage(url, from))) return true;
        else return !isMove && isBare(seen) && (!isNear || this.#forms.length <= 1);
      }
    }
    return false;
  }

  /** A login box on every page is no barrier, unless those pages say nothing else. */
  async #formInPlace(): Promise<Barrier | undefined> {
    const forms: LoginResponse[] = [];
    for (const { url } of this.#forms) {
      const seen = await this.#send(url, false);
      if (!seen?.signs?.asksPassword) continue;
      if (forms.some((other) => areAlike(seen, other)))
        return { url, evidence: `${shown(url)} ${SIGNS.form}`, isCommon: false };
      forms.push(seen);
    }
    const lone = this.#hasPageWithoutForm || this.#forms.length === 1 ? forms.find(isBare) : undefined;
    return lone && { url: lone.url, evidence: `${shown(lone.url)} ${SIGNS.form}`, isCommon: true };
  }

  async #send(url: string, anonymous: boolean): Promise<LoginResponse | undefined> {
    const seen = await this.client.send({ url, method: 'GET', withoutCookies: anonymous, anonymous });
    return typeof seen === 'string' ? undefined : seen;
  }
}

function isBare({ words }: LoginResponse): boolean {
  return (words?.proseLength ?? 0) < LEAST_PROSE;
}

/** Whether the URL carries the page's address, to return to. */
function namesPage(url: string, page: string): boolean {
  const { pathname } = new URL(page);
  return [...new URL(url).searchParams.values()].some((value) => value.includes(pathname));
}

/** Two addresses of one path may well be one page. */
function areAlike(one: LoginResponse, other: LoginResponse): boolean {
  const [these, those] = [one.words?.unlinked ?? [], other.words?.unlinked ?? []];
  const own = lackingIn(these, those).length + lackingIn(those, these).length;
  return shown(one.url) !== shown(other.url) && own === 0 && isBare(one);
}

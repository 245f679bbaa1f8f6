import type { Row } from '../../model/rows.js';
import { Barriers, type RowLookup, showsForm } from './Barriers.js';
import { compareViews, type GoodPage } from './compareViews.js';
import type { Credential } from './Login.js';
import type { LoginClient } from './LoginClient.js';

const MOST_FOLDERS = 200;
const MOST_OTHER_PAGES = 800;
const MOST_UNANSWERED = 3;

const FAILURES: Record<Credential['kind'], [what: string, remedy: string]> = {
  form: ['The login did not work', 'Check site.login.user and site.login.password'],
  cookies: ['The cookies do not log in, or no longer', 'Give new cookies'],
  authorization: ['The password or token does not log in', 'Check it'],
  header: ['The configured headers do not log in', 'Check them'],
};

interface Circumstances {
  /** Whether no other site of the run has a credential. */
  isAlone: boolean;
  /** Whether an earlier process, perhaps with another credential, fetched some of the pages. */
  isResumed: boolean;
  /** Whether the crawl has come across what may be a login page. */
  hasMetLogin: boolean;
}

/**
 * Judges a credential by what a run got from one site. The credential has failed if no page gives more with it
 * than without, although the run met a barrier or was meant to be logged in.
 */
export class CredentialCheck {
  readonly #barriers: Barriers;
  /** A page of each folder is compared first, since protected pages tend to lie together. */
  readonly #byFolder = new Map<string, GoodPage>();
  readonly #others: GoodPage[] = [];
  /** The HTML page that is nearest to the start. */
  #first: Row | undefined;
  #hasScriptedPage = false;

  constructor(
    private readonly credential: Credential,
    private readonly client: LoginClient,
    rowAt: RowLookup,
  ) {
    this.#barriers = new Barriers(client, rowAt, credential.loginUrl);
  }

  add(row: Row): void {
    const { url, status, notes, cause } = row;
    this.#barriers.add(row);
    if ((status as number) >= 300 || cause === 'wall') return;
    this.#hasScriptedPage ||= notes.copy?.signature?.rendered === true;
    if (notes.copy?.signature?.links && (!this.#first || row.depth < this.#first.depth)) this.#first = row;
    const page = { url, showsForm: showsForm(row), checksum: notes.copy?.checksum };
    const folder = url.split(/[/?]/, 4).join('/');
    if (this.#byFolder.size < MOST_FOLDERS && !this.#byFolder.has(folder)) this.#byFolder.set(folder, page);
    else if (this.#others.length < MOST_OTHER_PAGES) this.#others.push(page);
  }

  /** Why the credential counts as failed, if it does. */
  async failure({ isAlone, isResumed, hasMetLogin }: Circumstances): Promise<string | undefined> {
    const { kind, isSession, mayBeSession, isPreference } = this.credential;
    // Any header may be an API key, but most are not, so only a 401 counts against one.
    const barrier = kind === 'header' ? this.#barriers.unauthorized : await this.#barriers.find();
    const [page] = this.#byFolder.values();
    const isMeant = isSession
      ? isAlone || kind === 'form'
      : mayBeSession && isAlone && hasMetLogin && (await this.#offersLogin());
    const mustGain = isMeant && page !== undefined;
    // A cookie that holds a preference is not to blame for a barrier that logged-in users meet too.
    if (barrier ? barrier.isCommon && isPreference : !mustGain) return undefined;
    if (barrier && isResumed && (await this.#barriers.isLifted(barrier))) {
      return `Part of the crawl was not logged in: earlier, ${barrier.evidence}. Run the same command again to fetch it all.`;
    }
    const isInconclusive = barrier?.isCommon ?? true;
    // A page that scripts fill is the same app shell for everybody.
    if ((isInconclusive && this.#hasScriptedPage) || (await this.#hasEffect(isInconclusive))) return undefined;

    const [what, remedy] = FAILURES[kind];
    const same = page ? [`the pages of ${new URL(page.url).host} show only what an anonymous visitor sees`] : [];
    // A barrier that logged-in users meet too explains nothing, unless it is the only reason to expect more.
    const met = barrier && !(barrier.isCommon && mustGain) ? [barrier.evidence] : [];
    const evidence = (barrier?.isCommon ? [...same, ...met] : [...met, ...same]).join(', and ');
    return (
      `${what}: ${evidence}. No results were written. ${remedy}, and run the same command again. To crawl ` +
      'anonymously, leave the credential out. If it does log in, set site.login.check to a pattern that a logged-in user sees.'
    );
  }

  /** Whether the site's first page still invites us to log in. */
  async #offersLogin(): Promise<boolean> {
    if (!this.#first) return false;
    const seen = await this.client.send({ url: this.#first.url, method: 'GET' });
    return typeof seen !== 'string' && seen.offersLogin === true && !seen.signs?.offersLogout;
  }

  /** Whether a page gains from the credential. With `anyWillDo`, any difference counts. */
  async #hasEffect(anyWillDo: boolean): Promise<boolean> {
    const { kind } = this.credential;
    const options = { anonymous: kind === 'authorization' || kind === 'header', isRenewed: kind === 'form' };
    let unanswered = 0;
    for (const page of [...this.#byFolder.values(), ...this.#others]) {
      const effect = await compareViews(this.client, page, options);
      if (effect === 'gains' || (anyWillDo && effect === 'alters')) return true;
      if (effect === 'unknown' && ++unanswered >= MOST_UNANSWERED) return anyWillDo;
    }
    return false;
  }
}

import type { LoginClient, LoginResponse } from './LoginClient.js';
import { lackingIn, type PageWords } from './pageWords.js';

/** A login form may come with a short message, such as that the session has expired. */
const MOST_MESSAGE_WORDS = 12;
const NO_WORDS: PageWords = { all: [], unlinked: [], proseLength: 0 };

/** What a credential does for a page: it `gains` something, only `alters` it, as by hiding a banner, or does `nothing`. */
export type Effect = 'gains' | 'alters' | 'nothing' | 'unknown';

export interface GoodPage {
  url: string;
  showsForm: boolean;
  /** The checksum of the body that the crawl got. */
  checksum: number | undefined;
}

export interface CompareOptions {
  /** Whether the anonymous request goes without the configured headers too, and not only without cookies. */
  anonymous: boolean;
  /** Whether the session is renewed when it ends, so that the crawl's pages were all fetched logged in. */
  isRenewed: boolean;
}

/** The words that both of one side's views have and the other side lacks, if they outnumber what varies by itself. */
function ownWords([one, two]: PageWords[], others: PageWords[], kind: 'all' | 'unlinked'): number {
  const own = lackingIn(one[kind], lackingIn(one[kind], two[kind]), others[0].all, others[1].all).length;
  return own > lackingIn(others[0][kind], others[1][kind]).length ? own : 0;
}

function effectOnWords(loggedInViews: LoginResponse[], anonymousViews: LoginResponse[]): Effect {
  const [ours, theirs] = [loggedInViews, anonymousViews].map((views) => views.map(({ words }) => words ?? NO_WORDS));
  const [gained, lost] = [ownWords(ours, theirs, 'unlinked'), ownWords(theirs, ours, 'all')];
  const isMessage = loggedInViews[0].signs?.asksPassword && lost === 0 && gained <= MOST_MESSAGE_WORDS;
  if (gained > 0 && !isMessage) return 'gains';
  return gained + lost > 0 ? 'alters' : 'nothing';
}

/** Asks for a page in turn without and with the credential. */
export async function compareViews(client: LoginClient, page: GoodPage, options: CompareOptions): Promise<Effect> {
  const view = async (withoutCookies: boolean): Promise<LoginResponse | undefined> => {
    const seen = await client.send({
      url: page.url,
      method: 'GET',
      withoutCookies,
      anonymous: withoutCookies && options.anonymous,
    });
    if (typeof seen === 'string') return undefined;
    return (seen.status >= 500 || seen.status === 429) && !withoutCookies ? undefined : seen;
  };
  const anonymous = await view(true);
  if (!anonymous || anonymous.status === 429 || anonymous.status > 500) return 'unknown';
  if (anonymous.status < 300 && (!anonymous.words || anonymous.checksum === page.checksum)) return 'nothing';
  const isShut = anonymous.status >= 300;
  if (
    options.isRenewed &&
    !page.showsForm &&
    (isShut ? anonymous.redirectTo !== page.url : anonymous.signs?.asksPassword)
  )
    return 'gains';

  const loggedIn = await view(false);
  if (!loggedIn) return 'unknown';
  if (loggedIn.status >= 300) return 'nothing';
  // A site that sets a cookie and redirects to itself lets in anyone with a jar.
  if (isShut) return anonymous.redirectTo === page.url ? 'nothing' : 'gains';
  if (anonymous.signs?.asksPassword && !loggedIn.signs?.asksPassword) return 'gains';
  if (loggedIn.signs?.offersLogout && !anonymous.signs?.offersLogout) return 'gains';
  if (effectOnWords([loggedIn, loggedIn], [anonymous, anonymous]) === 'nothing') return 'nothing';

  // A clock, a counter or a random quotation differs between any two views.
  const [anonymousAgain, loggedInAgain] = [await view(true), await view(false)];
  return anonymousAgain && loggedInAgain
    ? effectOnWords([loggedIn, loggedInAgain], [anonymous, anonymousAgain])
    : 'unknown';
}

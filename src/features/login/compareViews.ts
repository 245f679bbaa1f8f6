import type { LoginClient, Seen } from './LoginClient.js';
import { lackingIn, type PageWords } from './pageWords.js';

/** A login form may come with a short message, such as that the session has expired. */
const MOST_MESSAGE_WORDS = 12;
const NO_WORDS: PageWords = { all: [], unlinked: [], proseLength: 0 };

/** What a credential does for a page: it `gains` something, only `alters` it, as by hiding a banner, or does `nothing`. */
export type Effect = 'gains' | 'alters' | 'nothing' | 'unknown';

export interface GoodPage {
  url: string;
  showsForm: boolean;
  /** Of the body that the crawl got. */
  checksum: number | undefined;
}

export interface Manner {
  /** Whether a guest goes without the configured headers too, and not only without cookies. */
  anonymous: boolean;
  /** Whether the session is renewed when it ends, so that what the crawl got was a member's. */
  isRenewed: boolean;
}

/** The words that both of one side's views have and the other side lacks, if they outnumber what varies by itself. */
function ownWords([one, two]: PageWords[], others: PageWords[], kind: 'all' | 'unlinked'): number {
  const own = lackingIn(one[kind], lackingIn(one[kind], two[kind]), others[0].all, others[1].all).length;
  return own > lackingIn(others[0][kind], others[1][kind]).length ? own : 0;
}

function effectOnWords(members: Seen[], guests: Seen[]): Effect {
  const [ours, theirs] = [members, guests].map((views) => views.map(({ words }) => words ?? NO_WORDS));
  const [gained, lost] = [ownWords(ours, theirs, 'unlinked'), ownWords(theirs, ours, 'all')];
  const isMessage = members[0].signs?.asksPassword && lost === 0 && gained <= MOST_MESSAGE_WORDS;
  if (gained > 0 && !isMessage) return 'gains';
  return gained + lost > 0 ? 'alters' : 'nothing';
}

/** Asks for a page in turn without and with the credential. */
export async function compareViews(client: LoginClient, page: GoodPage, manner: Manner): Promise<Effect> {
  const view = async (asGuest: boolean): Promise<Seen | undefined> => {
    const seen = await client.ask({ url: page.url, method: 'GET', asGuest, anonymous: asGuest && manner.anonymous });
    if (typeof seen === 'string') return undefined;
    return (seen.status >= 500 || seen.status === 429) && !asGuest ? undefined : seen;
  };
  const guest = await view(true);
  if (!guest || guest.status === 429 || guest.status > 500) return 'unknown';
  if (guest.status < 300 && (!guest.words || guest.checksum === page.checksum)) return 'nothing';
  const isShut = guest.status >= 300;
  if (manner.isRenewed && !page.showsForm && (isShut ? guest.redirectTo !== page.url : guest.signs?.asksPassword))
    return 'gains';

  const member = await view(false);
  if (!member) return 'unknown';
  if (member.status >= 300) return 'nothing';
  // A site that sets a cookie and redirects to itself lets in anyone with a jar.
  if (isShut) return guest.redirectTo === page.url ? 'nothing' : 'gains';
  if (guest.signs?.asksPassword && !member.signs?.asksPassword) return 'gains';
  if (member.signs?.offersLogout && !guest.signs?.offersLogout) return 'gains';
  if (effectOnWords([member, member], [guest, guest]) === 'nothing') return 'nothing';

  // A clock, a counter or a random quotation differs between any two views.
  const [guestAgain, memberAgain] = [await view(true), await view(false)];
  return guestAgain && memberAgain ? effectOnWords([member, memberAgain], [guest, guestAgain]) : 'unknown';
}

// Finds a command that stands alone, and whose word is in no list, by weighing the signs that a control has.
import { namesLogin } from '../../../html/signature/notices.js';
import { type Address, isId } from './Address.js';
import { hasVerbForm } from './grammar.js';
import { asksToView, echoes, isReading, isTitle, nameOf, namesThing } from './labels.js';
import { bearsId, type Link } from './rows.js';
import { namesState, phraseOf, showsOnly, wordsOf } from './words.js';

export interface Surroundings {
  here: Address;
  /** The primary subtag of the page's language, or empty. */
  language: string;
  /** Whether a neighbouring link is known to act. */
  isBesideCommand: boolean;
}

const MOST_WORDS = 4;
const RETURN_PARAMETER =
  /^_?(next|back|goto|continue|dest(ination)?|(return|redirect|back|refer|came_?from)\w{0,10})$/i;
const STATE_PART = /^(status|state|statut|estado|stato|a[ck]ti[vf]\w{0,2}|visible|visibility|enabled|published)$/i;

/** A page has no need to know where its reader came from. A command sends them back there. */
function returns({ parameters }: Address, here: Address): boolean {
  const { pathname } = new URL(here.url);
  const isHere = (value: string): boolean => pathname !== '/' && value.split('?')[0].endsWith(pathname);
  return parameters.some(
    ([name, value]) =>
      /^(\/|https?:)/.test(value) &&
      (RETURN_PARAMETER.test(name) || (isHere(value) && /^(r|u|url|ref|to)$/.test(name))),
  );
}

/** A switch that is labelled with its state, such as "Active" for `/users/status/5`. */
function showsState({ address: { segments, operands, wordAfterId }, label, look }: Link): boolean {
  // A record's list, filtered: /projects/3/issues?state=closed.
  if (wordAfterId && showsOnly(wordsOf(wordAfterId))) return false;
  const records = [...segments, ...operands.flatMap(([name, value]) => (STATE_PART.test(name) ? [] : value))];
  if (!records.some(isId)) return false;
  const isState = namesState(wordsOf(nameOf(label)));
  const parts = [...segments, ...operands.flat()].flatMap(wordsOf);
  return (isState || look.isBadge) && parts.some((part) => STATE_PART.test(part));
}

/** The word of the address that would be the operation, if the link is a command. */
function operationOf({ address, label }: Link): string | undefined {
  const { segments, operands, namesRecord, isBare } = address;
  const last = segments.at(-1) ?? '';
  if (namesRecord && isId(segments.at(-2) ?? '') && !isId(last)) return last;
  const inQuery = operands.find((parts) => parts.some((part) => echoes(label, part)));
  if (inQuery && !isBare) return inQuery.join(' ');
  const words = segments.filter((segment) => !isId(segment));
  const word = words.at(-1) ?? '';
  if (address.hasIdInQuery || (namesRecord && words.length > 1)) return word;
  return words.length > 1 && echoes(label, word) ? word : undefined;
}

/** Whether the label is just the address's operation and its object, as "Peruuta tilaus" for `/tilaus/peruuta`. */
function spellsAddress({ address, label }: Link, operation: string): boolean {
  const object = address.segments.findLast((segment) => segment !== operation && !isId(segment)) ?? '';
  const [one, other] = [object, operation].map((word) => word.slice(0, 5).toLowerCase());
  return wordsOf(label.text).length === 2 && one !== other && echoes(label, object) && echoes(label, operation);
}

export function isControl(link: Link, { here, language, isBesideCommand }: Surroundings): boolean {
  const { address, label, look } = link;
  const name = nameOf(label);
  const words = wordsOf(label.text || (label.hints[0] ?? ''));
  if (address.isFile || address.isDocument || words.length > MOST_WORDS || /^[\d\s.,#]+$/.test(name)) return false;
  if (showsState(link)) return true;
  if (address.isBare && bearsId(link)) return false;
  const isView = asksToView(label);
  if (look.warns || look.isSwitch) return !(isView && (words.length === 0 || showsOnly(words.slice(0, 1))));
  if (
    isView ||
    namesThing(label, address) ||
    label.isCode ||
    isReading(address) ||
    namesLogin(new URL(address.url).pathname)
  )
    return false;
  const goesBack = returns(address, here);
  if (goesBack && !address.isBare) return true;

  const operation = operationOf(link);
  const isVerb = hasVerbForm(name, words, language);
  // The address may be in another language or script than the label.
  if (operation === undefined) return isVerb && !look.isInMenu && !address.isBare && address.segments.length > 1;
  if (showsOnly(wordsOf(operation))) return false;
  if (isVerb || (phraseOf(words)?.verb === 'change' && !isTitle(label, address))) return true;
  const isSpelled = spellsAddress(link, operation) && !look.isInMenu;
  // English verbs are known well enough for the lack of one to count.
  const isForeign = language !== '' && language !== 'en';
  const signs = [goesBack, look.isButton && !look.isInMenu, look.isNofollow, isBesideCommand, isSpelled];
  return signs.filter(Boolean).length >= (address.namesRecord || (isSpelled && isForeign && language !== 'de') ? 1 : 2);
}

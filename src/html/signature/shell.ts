import { Range, Sign, Trait } from './codes.js';
import type { PageFacts } from './PageFacts.js';
import type { PageText } from './PageText.js';

export const MOST_SHELL_LINKS = 12;
/** In letters: a heading and a line. */
const NEXT_TO_NO_PROSE = 70;

/** Where frameworks mount an application. */
const MOUNT_ID =
  /^(_*(app|root|next|nuxt|gatsby|svelte|elm)|(react|vue|ember|q|app|main)[-_]?(app|root)|application)$/i;
const MOUNT_TAG = /^main$|-(root|app|outlet|view)$/i;
/** Names of containers that are empty on a finished page too. */
export const WIDGET_NAME =
  /search|modal|dialog|overlay|backdrop|toast|tooltip|cookie|consent|banner|clear|spacer|menu|\btoc\b|\bads?\b/i;
export const ONLY_COUNTS_VISITS = /googletagmanager|analytics|gtag|plausible|matomo|piwik|cloudflareinsights/i;
const LOADS_OR_WRITES = /\bfetch\(|XMLHttpRequest|\.(ajax|getJSON|load|html|append|appendChild)\(|(inner|Adjacent)HTML/;

function hasCode(facts: PageFacts): boolean {
  if (facts.values(Range.SCRIPT_URL).some((url) => !ONLY_COUNTS_VISITS.test(url))) return true;
  const code = facts.values(Range.SCRIPT_CODE).join('');
  return code.trim() !== '' && (!ONLY_COUNTS_VISITS.test(code) || LOADS_OR_WRITES.test(code));
}

function isEmpty(facts: PageFacts, text: PageText): boolean {
  const lettersOutside = (traits: number): number =>
    text
      .where(Trait.TEXT, traits | Trait.IS_PLACEHOLDER | Trait.IN_NOSCRIPT)
      .filter((index) => !text.is(index, Trait.IS_NAME) || text.is(index, Trait.IN_HEADING))
      .reduce((sum, index) => sum + text.lettersOf(index), 0);
  const ids = facts.values(Range.HOLE_ID);
  if (ids.some((id) => MOUNT_ID.test(id)) || facts.values(Range.HOLE_TAG).some((tag) => MOUNT_TAG.test(tag)))
    return lettersOutside(Trait.IN_MENU | Trait.IN_LINK | Trait.IN_CONTROL) <= NEXT_TO_NO_PROSE;
  if (facts.has(Sign.EMBEDS | Sign.REFRESH) || text.where(Trait.LINK | Trait.IMAGE | Trait.FIELD).length > 0)
    return false;
  const letters = lettersOutside(0);
  return letters === 0 || (letters <= NEXT_TO_NO_PROSE && ids.some((id) => id !== '' && !WIDGET_NAME.test(id)));
}

/** Whether a page has scripts, and shows next to nothing until they run. It has few links. */
export function isAppShell(facts: PageFacts, text: PageText): boolean {
  return isEmpty(facts, text) && hasCode(facts);
}

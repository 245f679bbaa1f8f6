import { hasLabel, type LinkLabel, PAGE_LABEL, SAME_SITE } from '../../model/flags.js';

/**
 * What a link's markup says of its URL, and the label under which that is stored. All but `page` say that a request
 * would perform an action. `question` is a confirmation before a URL that names no record.
 */
export const LABELS = {
  token: 0,
  confirmation: 1,
  question: 2,
  method: 3,
  label: 4,
  repetition: 5,
  page: PAGE_LABEL,
  shape: 7,
} as const satisfies Record<string, LinkLabel>;

export type LinkVerdict = keyof typeof LABELS;

const LASTING: LinkVerdict[] = ['token', 'confirmation', 'page'];

/** The verdicts that stand. A plain link of the URL's own site lifts all but the lasting ones. */
export function verdictsIn(flags: number): LinkVerdict[] {
  return (Object.keys(LABELS) as LinkVerdict[]).filter(
    (verdict) => hasLabel(flags, LABELS[verdict]) && (!(flags & SAME_SITE) || LASTING.includes(verdict)),
  );
}

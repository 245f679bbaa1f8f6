import { type Because, type Reason, reasonFrom, type Wording } from '../../model/Reason.js';

// The summary groups by reason, so no reason names a single URL.
export const CONTENT_WORDING = {
  'content.view': () => 'a view of another page',
  'content.copy': () => 'a copy of its canonical page',
  'content.tool': () => "one of the site's forms or tools",
  'content.listing': () => 'a list that only repeats other pages',
  'content.variant': () => 'another filter or order of a page',
  'content.empty': () => 'a page of a trap, with nothing new',
  'content.stub': () => 'a page that only sends its visitor on',
  'content.doubt': () => "perhaps no content page, which the run's end will tell",
  'content.views': (kind: string) => `others like ${kind} were only views of a page`,
  'content.useless': (kind: string) => `others like ${kind} gave nothing that the job reads`,
  'content.declared': () => 'its link says that it is no page that the job reads',
  'content.behind': () => 'only pages that were left out lead to it',
} satisfies Wording;

export const because: Because<typeof CONTENT_WORDING> = reasonFrom;

/** Whether the URL was not asked for, since it is of no use. */
export function isSkip(reason: Reason | string | null | undefined): reason is Reason {
  return (
    typeof reason === 'object' && ['content.views', 'content.useless', 'content.declared'].includes(reason?.[0] ?? '')
  );
}

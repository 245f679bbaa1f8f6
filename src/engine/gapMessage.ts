import type { Account, Missing } from '../api/events.js';
import type { Cause } from '../api/records.js';

const MOST_LINES = 8;

/** A caller of `crawl()`, which `hasSink`, has no command line. */
export function howToAccept(hasSink: boolean): string {
  return `run once with ${hasSink ? 'the setting jspider.refresh.loss.max at 100' : '--accept'}`;
}

export function acceptLoss(hasSink: boolean): string {
  return `If the site has really changed so, ${howToAccept(hasSink)}.`;
}

const ADVICE: [causes: Cause[], advice: string][] = [
  [['limit', 'trap', 'size', 'wait'], 'Set the key in brackets to lift a limit, or to accept it.'],
  [['rule'], 'To follow a next page to another site, set site.handle=true for that site.'],
  [['nofollow'], 'To follow a next page in spite of nofollow, set site.nofollow.obey=false.'],
];

export function urls({ count, example }: Pick<Missing, 'count' | 'example'>): string {
  return count === 1 ? example : `${count} URLs, such as ${example}`;
}

/** The first line of `gapMessage`, by which that message is told from other errors. */
export function gapHeading({ wanted, had }: Account): string {
  return `The result is incomplete: ${wanted - had} of ${wanted} wanted pages ${wanted - had === 1 ? 'is' : 'are'} missing.`;
}

/** Undefined for a whole result. `more` is the features' advice, by cause. */
export function gapMessage(account: Account, more: Partial<Record<Cause, string>>): string | undefined {
  const { missing } = account;
  if (missing.length === 0) return undefined;
  const advice = ADVICE.filter(([causes]) => missing.some(({ cause }) => causes.includes(cause)));
  return [
    gapHeading(account),
    ...missing.slice(0, MOST_LINES).map((entry) => `  ${urls(entry)}: ${entry.reason}`),
    ...(missing.length > MOST_LINES ? [`  and others, for ${missing.length - MOST_LINES} more reasons`] : []),
    ...new Set(missing.flatMap(({ cause }) => more[cause] ?? [])),
    ...advice.map(([, text]) => text),
    'The same command asks for them again. To allow for some, set jspider.incomplete.max to a percentage.',
  ].join('\n');
}

// The summary groups by these, so they name no single URL. Each ends in something to paste into a shell.

import type { Summary } from '../../api/events.js';
import { TRAP } from '../../model/reasons.js';
import { type Family, partsOf } from './family.js';

export const WAITS_REASON = 'it waits until other kinds of page have been fetched';

/** As a pattern that single quotes can hold. */
function quotable(text: string): string {
  return text.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replaceAll("'", '\\x27');
}

const BARREN = /^trap: (\S+) brings nothing new(?: as (\S+) varies)? \(/;
const PAGING = /^(p|page|paged|offset|start)$/;

function barrenReasonOf(path: string, names: string[]): string {
  const varying = names.length === 0 ? '' : ` as ${names.join(', ')} ${names.length === 1 ? 'varies' : 'vary'}`;
  // Leaving out the paging as well would lose pages that do bring something.
  const cut = (names.every((name) => PAGING.test(name)) ? names : names.filter((name) => !PAGING.test(name))).map(
    quotable,
  );
  const query = cut.length === 0 ? '' : `\\?(.*&)?(${cut.join('|')})=[^&]`;
  const pattern = quotable(path).replaceAll('*', '[^/]*\\d[^/]*') + query;
  return `${TRAP} ${path} brings nothing new${varying} (site.traps.judge); to leave it all out, add --exclude '${pattern}'`;
}

export function barrenReason({ shape, parameters }: Family, referrer: string | null): string {
  const before = new Map(partsOf(referrer ?? '').parameters);
  const varied = parameters.find(([name, value]) => value !== '' && before.get(name) !== value) ?? parameters[0];
  return barrenReasonOf(partsOf(shape).path, varied?.[0] ? [varied[0]] : []);
}

/** Makes one entry of each trap's, which has all its parameters. */
export function withTrapsJoined(limits: Summary['limits']): Summary['limits'] {
  const joined = new Map<string, Summary['limits'][number] & { names: string[] }>();
  for (const limit of limits) {
    const [, path, name] = BARREN.exec(limit.reason) ?? [];
    const known = joined.get(path ?? limit.reason) ?? { ...limit, count: 0, names: [] };
    const names = name === undefined ? known.names : [...known.names, name];
    const reason = path === undefined ? limit.reason : barrenReasonOf(path, names);
    joined.set(path ?? limit.reason, { ...known, reason, names, count: known.count + limit.count });
  }
  return Array.from(joined.values(), ({ reason, count, example }) => ({ reason, count, example }));
}

export function idleReason({ shape }: Family, name: string): string {
  const advice = /^[\w.[\]%-]+$/.test(name) ? `; to leave it out, add --strip-param '${name}'` : '';
  return `${TRAP} ${name} changes nothing at ${partsOf(shape).path} (site.traps.judge)${advice}`;
}

import type { Sample } from '../protocol.js';
import type { Traffic } from '../Traffic.js';
import { soughtPattern } from './kindOf.js';
import { namesIn } from './ScriptNames.js';

const NAME_IN_SELECTOR = /(?:[#.[]|(?<=^|[\s,>+~]))[a-z_][\w-]{0,60}/gi;
/** Values, and the arguments of pseudo-classes. */
const NO_NAMES = /=[^\]]*|\([^)]*\)/g;
const INLINE_SCRIPT = /<script\b[^<>]{0,500}>/i;

/** What a rendered page tells of its kind. `missed` are the selectors that its scripts found nothing for. */
export function sampleOf(served: string, hasGained: boolean, traffic: Traffic, missed: string[]): Sample {
  const names = new Set(missed.flatMap((selector) => selector.replace(NO_NAMES, '').match(NAME_IN_SELECTOR) ?? []));
  const isNamed = (url: string): boolean => served.includes(url.split('?')[0].split('/').at(-1) ?? '');
  const inline = served
    .split(INLINE_SCRIPT)
    .slice(1)
    .map((rest) => rest.split(/<\/script/i, 1)[0]);
  return {
    named: [...new Set([...inline, ...traffic.scripts].flatMap(namesIn))],
    hasGained: hasGained || traffic.usesData,
    loaded: [...traffic.asked].filter((url) => !isNamed(url)).map((url) => url.replace(/\d{10,}/g, '')),
    sought: [...names].filter((name) => !new RegExp(soughtPattern([name]) as string).test(served)),
  };
}

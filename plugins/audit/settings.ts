import type { ConfigSchema, SettingSchema } from '../../src/index.js';
import { type CheckConfig, SETTINGS } from '../checking/settings.js';
import { CHECKS, type Check, SEVERITIES, type Severity } from './checks.js';

export interface Range {
  min: number;
  max: number;
}

export interface Config extends CheckConfig {
  fail: { severity: Severity | 'never'; newOnly: boolean };
  off: string[];
  select: string | null;
  title: Range;
  description: Range;
  words: { min: number };
  depth: { max: number };
  image: { max: number };
  time: { max: number };
  similarity: { min: number };
}

/** Below this, pages that are alike too often share no band of their sketches. */
const LEAST_SIMILARITY = 80;

const threshold = (value: number, doc: string): SettingSchema => ({ format: 'nat', default: value, doc });

export const schema: ConfigSchema = {
  ignore: SETTINGS.ignore,
  baseline: SETTINGS.baseline,
  format: SETTINGS.format,
  fail: {
    severity: { format: [...SEVERITIES, 'never'], default: 'error', doc: 'The least severity that fails the run.' },
    newOnly: SETTINGS.newOnly,
  },
  off: { format: 'list', default: [], doc: 'The checks that are turned off, separated by commas.' },
  external: { format: Boolean, default: false, doc: 'Whether canonical and hreflang targets on other sites are read.' },
  select: { format: 'selector', default: null, doc: "The main content's selector, in place of the guess." },
  title: {
    min: threshold(30, 'The fewest characters of a title.'),
    max: threshold(60, 'The most characters of a title.'),
  },
  description: {
    min: threshold(70, 'The fewest characters of a description.'),
    max: threshold(155, 'The most characters of a description.'),
  },
  words: { min: threshold(200, 'The fewest words of main content.') },
  depth: { max: threshold(4, 'The most clicks from a starting point.') },
  image: { max: threshold(100, 'The largest image, in KB of 1,024 bytes.') },
  time: { max: threshold(800, 'The longest time to fetch a page, in milliseconds.') },
  similarity: { min: threshold(90, 'The percentage from which two pages are near duplicates.') },
};

export function checksOff({ off }: Config): Set<Check> {
  return new Set(off.flatMap((names) => names.toLowerCase().match(/\S+/g) ?? []) as Check[]);
}

export function checkSettings(config: Config): void {
  const unknown = [...checksOff(config)].find((name) => !CHECKS.includes(name));
  if (unknown) throw new Error(`off names "${unknown}", which is no check. The checks are ${CHECKS.join(', ')}.`);
  for (const name of ['title', 'description'] as const) {
    const { min, max } = config[name];
    if (min > max) throw new Error(`${name}.min is ${min}, which is more than ${name}.max, ${max}.`);
  }
  const { min } = config.similarity;
  if (min < LEAST_SIMILARITY || min > 100)
    throw new Error(`similarity.min is ${min}; give a percentage from ${LEAST_SIMILARITY} to 100.`);
}

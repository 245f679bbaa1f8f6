import { ConfigError } from '../api/errors.js';
import type { JSpiderOptions } from '../api/options.js';
import { suggest } from '../config/closest.js';

export const JSPIDER_OPTIONS = 'outDir overrides plugins fresh as refresh log print verbosity'.split(' ');

/** For callers without types. A misspelt `outDir` beside `fresh` would empty the wrong folder. */
export function checkOptions(caller: string, options: JSpiderOptions, known: string[]): void {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw new ConfigError(`${caller} has no option ${unknown}. ${suggest(unknown, known)}`);
  if (!Array.isArray(options.plugins ?? [])) throw new ConfigError('The option `plugins` is a list.');
  if (options.outDir?.trim() === '') throw new ConfigError('The name of the output folder (--out) is empty.');
}

export function checkArguments(configuration: { resolve?: unknown } | null, options: JSpiderOptions): void {
  if (typeof configuration?.resolve !== 'function') {
    throw new ConfigError("JSpider's second argument is a configuration: ConfigurationFactory.getConfiguration(dir).");
  }
  checkOptions('JSpider', options, JSPIDER_OPTIONS);
}

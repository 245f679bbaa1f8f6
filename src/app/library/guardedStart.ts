import { ConfigError } from '../../api/errors.js';
import { webStart } from '../../config/sites/startingPoint.js';
import type { StartingPoint } from '../../model/fetching.js';

/** Reads a stranger's URL or host name. No file is looked for, so the refusal is the same whether or not one exists. */
export function guardedStart(text: string): StartingPoint {
  try {
    return webStart(text, 'The URL');
  } catch (error) {
    if (/^https?:\/\//i.test(text)) throw error;
    throw new ConfigError(`"${text.replace(/^.*@/s, '')}" is no http or https URL. Local files are not read.`);
  }
}

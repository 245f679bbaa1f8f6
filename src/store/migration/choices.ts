// Format 1 has one hash, `reading`, of the user's choices together with the code of the shipped plugins.
import { digest } from '../../config/digest.js';
import type { Choices, Fingerprints } from '../../model/rows.js';

const RELEASE = 'format 1';

export function upgradeFingerprints(old: Pick<Fingerprints, 'scope' | 'reading' | 'configuration'>): Fingerprints {
  return { ...old, choices: old.reading, release: RELEASE };
}

/**
 * Whether a migrated run, which no process has carried on yet, was begun with these choices. Of the shipped plugins
 * that read pages, its hash shows only whether there was one.
 */
export function matchesMigratedChoices(stored: Fingerprints, choices: Choices): boolean {
  if (stored.release !== RELEASE) return false;
  const { readers, keepsBodies, parserRules, strippedParams, data } = choices;
  const own = readers.filter(({ isShipped }) => !isShipped).map(({ name, fingerprint }) => [name, fingerprint]);
  const hashWith = (bodies: boolean): string =>
    digest([own, bodies, parserRules, ...strippedParams, ...(data === null ? [] : [data])]);
  if (own.length === readers.length) return stored.choices === hashWith(keepsBodies);
  return stored.choices !== hashWith(false) && stored.choices !== hashWith(true);
}

// Fetches pages a second time, to learn their noise.

import { setTimeout as sleep } from 'node:timers/promises';
import { type NoiseSample, sampleNoise } from '../html/signature/Noise.js';
import { PIECES, StoredPieces } from '../html/signature/StoredPieces.js';
import type { Refetched, Suspect } from '../store/frontier/NoiseJudge.js';
import type { FeatureHost } from './Feature.js';
import type { Outcome } from './Outcome.js';

/** A clock on the page has to tick in between. */
const LEAST_GAP_MS = 1050;

export function recordOfPiecesIn(outcome: Outcome | undefined): string | undefined {
  return outcome?.visit.parseResult?.records.find(([collection]) => collection === PIECES)?.[1];
}

/** Compares the pieces of a page, fetched at `fetchedAt`, with those that `fetch` gives. */
export async function sampleAgain(
  record: string,
  fetchedAt: number,
  fetch: () => Promise<Outcome | undefined>,
): Promise<NoiseSample> {
  await sleep(Math.max(0, Math.min(LEAST_GAP_MS, fetchedAt + LEAST_GAP_MS - Date.now())));
  const again = recordOfPiecesIn(await fetch());
  return again ? sampleNoise(StoredPieces.parse(record), StoredPieces.parse(again)) : { varying: [], steady: [] };
}

/** Runs a command that answers with suspects, and runs it again with their samples, until it has none. */
export async function settleSuspects(host: FeatureHost, command: string): Promise<void> {
  const refetch = async ({ request, record }: Suspect): Promise<Refetched> => ({
    id: request.id,
    site: request.site,
    sample: await sampleAgain(record, request.copy?.fetchedAt ?? 0, () => host.readOutsideCrawl(request)),
  });
  let suspects = await host.command<Suspect[]>(command, []);
  while (suspects.length > 0) suspects = await host.command(command, await Promise.all(suspects.map(refetch)));
}

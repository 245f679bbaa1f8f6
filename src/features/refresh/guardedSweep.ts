import type { FeatureHost } from '../../engine/Feature.js';
import { howToAccept } from '../../engine/gapMessage.js';
import { BLOCKS } from '../../html/signature/blocks.js';
import type { QueuedRequest } from '../../model/QueuedRequest.js';
import type { Loss } from './loss.js';
import type { DoubtAnswer, GuardPolicy, SweepResult } from './sweepUnlessLossy.js';

const GONE_OR_MOVED = [301, 308, 404, 410];

async function ask(host: FeatureHost, request: QueuedRequest): Promise<DoubtAnswer> {
  const outcome = await host.readOutsideCrawl(request);
  return {
    id: request.id,
    isGone: GONE_OR_MOVED.includes(outcome?.fetched?.response.status ?? 0),
    forwardsTo: outcome?.visit.parseResult?.signature?.forwardsTo,
    blocks: outcome?.visit.parseResult?.records.find(([collection]) => collection === BLOCKS)?.[1],
  };
}

function lossMessage({ unit, lost, of, example }: Loss, lossMax: number, { crawl }: FeatureHost): string {
  return (
    `This refresh would drop ${lost} of ${of} ${unit}, which is over ${lossMax}% (jspider.refresh.loss.max), such as ` +
    `${unit === 'records' ? 'those of ' : ''}${crawl.words(example)}. The last results are kept.`
  );
}

/** Answers with why the refresh was taken back, if it was. */
export async function guardedSweep(
  host: FeatureHost,
  policy: GuardPolicy,
  hasSink: boolean,
): Promise<string | undefined> {
  const first = await host.command<SweepResult>('sweep', policy);
  const answers = first.inDoubt && (await Promise.all(first.inDoubt.map((request) => ask(host, request))));
  const { loss } = answers ? await host.command<SweepResult>('sweep', { ...policy, answers }) : first;
  return loss && `${lossMessage(loss, policy.lossMax, host)} If that is intended, ${howToAccept(hasSink)}.`;
}

import { discard, type Outcome } from '../../engine/Outcome.js';
import { recordOfPiecesIn, sampleAgain } from '../../engine/refetch.js';
import { Noise, type NoiseSample } from '../../html/signature/Noise.js';
import { StoredPieces } from '../../html/signature/StoredPieces.js';
import type { QueuedRequest } from '../../model/QueuedRequest.js';
import { addressKey } from '../../model/url/addressKey.js';
import { differLittle, MOST_REFETCHES } from '../../store/frontier/NoiseJudge.js';

/** So many of the latest pages are remembered, and fewer with their pieces. */
const [MOST_PAGES, MOST_WITH_PIECES] = [200_000, 2000];

interface GivenPage {
  url: string;
  /** Checksums of its bytes, and of its content where that was read and tells it from others. */
  bytes: number | undefined;
  content: number | undefined;
}

/** A map that forgets its older half when it is full. */
class Latest<Value> {
  #newer = new Map<string, Value>();
  #older = new Map<string, Value>();

  constructor(private readonly most: number) {}

  get(key: string): Value | undefined {
    return this.#newer.get(key) ?? this.#older.get(key);
  }

  set(key: string, value: Value): void {
    if (this.#newer.size >= this.most / 2) [this.#older, this.#newer] = [this.#newer, new Map()];
    this.#newer.set(key, value);
  }
}

/** Tells the library's caller which pages repeat one that it has been given. */
export class GivenPages {
  readonly #firsts = new Latest<GivenPage>(MOST_PAGES);
  readonly #pieces = new Latest<string>(MOST_WITH_PIECES);
  readonly #sites = new Latest<{ noise: Noise; refetches: number; lesson?: Promise<NoiseSample> }>(MOST_WITH_PIECES);

  constructor(private readonly bodiesDir: string) {}

  readonly examine = async (
    request: QueuedRequest,
    outcome: Outcome,
    again: () => Promise<Outcome>,
  ): Promise<Outcome> => {
    const { page, visit } = outcome;
    const signature = visit.parseResult?.signature;
    if (!page || !signature) return outcome;
    const { url, digest, data } = request;
    const key = `${signature.outline} ${addressKey(signature.canonical ?? url)} ${digest} ${JSON.stringify(data)}`;
    const [bytes, content] = [visit.copy?.checksum, signature.shell ? undefined : signature.content];
    const [first, record] = [this.#firsts.get(key), recordOfPiecesIn(outcome)];
    if (!first) {
      this.#firsts.set(key, { url, bytes, content });
      if (record) this.#pieces.set(key, record);
    } else if (first.url !== url) {
      const isAlike =
        first.bytes === bytes ||
        (content !== undefined && first.content === content) ||
        (await this.#areAlike(request, outcome, this.#pieces.get(key), again));
      if (isAlike) return { ...outcome, page: [page[0], page[1], first.url] };
    }
    return outcome;
  };

  async #areAlike(
    request: QueuedRequest,
    outcome: Outcome,
    firstRecord: string | undefined,
    again: () => Promise<Outcome>,
  ): Promise<boolean> {
    const record = recordOfPiecesIn(outcome);
    if (!record || !firstRecord) return false;
    const [own, first] = [record, firstRecord].map((each) => StoredPieces.parse(each).withoutQueries);
    const site = this.#sites.get(request.site) ?? { noise: new Noise(), refetches: 0 };
    this.#sites.set(request.site, site);
    // What one page is teaching may explain this one.
    while (site.lesson !== undefined) await site.lesson;
    if (site.noise.explains(own, first)) return true;
    if (request.method !== 'GET' || !differLittle(own, first) || site.refetches++ >= MOST_REFETCHES) return false;
    site.lesson = sampleAgain(record, Date.now(), async () => {
      const second = await again();
      discard(second, request, this.bodiesDir, outcome);
      return second;
    });
    const sample = await site.lesson;
    site.noise.learn(sample);
    site.lesson = undefined;
    return Noise.ofPage(sample).explains(own, first);
  }
}

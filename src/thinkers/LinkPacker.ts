import type { FollowOptions } from '../api/page.js';
import type { TargetList } from '../html/links/TargetList.js';
import type { Mount } from '../model/fetching.js';
import { IS_PROBE, type LinkLabel, linkFlag, NOFOLLOW, WITH_DATA, withLabel } from '../model/flags.js';
import { keyOf, type RequestDetails } from '../model/requests.js';
import { siteOf } from '../model/siteOf.js';
import { allocateLinks, type LinkBlock, setLink } from '../model/url/PackedLinks.js';
import { type Target, targetOf } from '../model/url/target.js';

export interface LinkOptions {
  asset?: boolean;
  checkOnly?: boolean;
  probe?: boolean;
  nofollow?: boolean;
  /** Further bits of flags.ts. */
  marks?: number;
  data?: unknown;
}

/** What a feature has found of a page's links, by their URLs. */
export interface LinkJudgement {
  /** Links that count as nofollow. Such a link to another site may still be checked. */
  stopped?: Set<string>;
  labels?: Map<string, LinkLabel>;
}

export interface Follow {
  target: Target;
  options: FollowOptions;
  request: RequestDetails | undefined;
}

/** Targets that were added together, and their flags on the page's own site and on another. */
interface Part {
  targets: Target[] | TargetList;
  within: number;
  across: number;
}

export class LinkPacker {
  readonly #parts: Part[] = [];
  #count = 0;
  #urlBytes = 0;
  #data: Map<number, unknown> | undefined;
  #requests: Map<number, RequestDetails> | undefined;

  constructor(
    private readonly site: string,
    private readonly mount: Mount | null,
    private readonly judgement?: LinkJudgement,
  ) {}

  /** What all URLs of the site, and no others, start with. Undefined for the origin of which a local folder takes a part. */
  get sitePrefix(): string | undefined {
    const { site, mount } = this;
    if (site === mount?.url) return site;
    return mount?.url.startsWith(`${site}/`) ? undefined : `${site}/`;
  }

  add(targets: Target[] | TargetList, options: LinkOptions): void {
    const { stopped, labels } = this.judgement ?? {};
    if (options.marks || !(stopped?.size || labels?.size)) {
      this.#addPart(targets, options);
      return;
    }
    for (const target of targets) {
      const checkOnly = options.checkOnly && siteOf(target, this.mount) !== this.site;
      const isStopped = !options.asset && stopped?.has(target.url);
      this.#addPart([target], isStopped ? { ...options, nofollow: true, checkOnly } : options, labels?.get(target.url));
    }
  }

  #addPart(targets: Target[] | TargetList, options: LinkOptions, label?: LinkLabel): void {
    const { asset = false, checkOnly = false, probe = false, nofollow, marks = 0, data } = options;
    // Nofollow speaks of links to other pages: not of what the page displays, nor of checking that a link works.
    const unfollowed = nofollow && !asset && !checkOnly;
    const extra = marks | (probe ? IS_PROBE : 0) | (data === undefined ? 0 : WITH_DATA);
    const within = unfollowed ? NOFOLLOW : linkFlag(asset, false, checkOnly || probe) | extra;
    const across = unfollowed ? NOFOLLOW : linkFlag(asset, true, checkOnly || probe) | extra;
    const judged = (flags: number): number => (label === undefined ? flags : withLabel(flags, label));
    this.#parts.push({ targets, within: judged(within), across: judged(across) });
    for (let index = 0; data !== undefined && index < targets.length; index++) {
      this.#data ??= new Map();
      this.#data.set(this.#count + index, data);
    }
    this.#count += targets.length;
    this.#urlBytes += Array.isArray(targets) ? targets.reduce((sum, { url }) => sum + url.length, 0) : targets.urlBytes;
  }

  addFollows(follows: Follow[], nofollow: boolean): void {
    for (const { target, options, request } of follows) {
      if (request) {
        this.#requests ??= new Map();
        this.#requests.set(this.#count, request);
      }
      this.add([request ? { ...targetOf(keyOf(target.url, request)), url: target.url } : target], {
        asset: options.kind === 'asset',
        checkOnly: options.checkOnly,
        probe: options.probe,
        data: options.data,
        nofollow,
      });
    }
  }

  pack(): LinkBlock {
    const packed = allocateLinks(this.#count, this.#urlBytes);
    this.#parts.reduce((index, part) => this.#write(part, packed, index), 0);
    packed.data = this.#data;
    packed.requests = this.#requests;
    return packed;
  }

  /** Sets the links from `first` on, and returns the index after them. */
  #write({ targets, within, across }: Part, packed: LinkBlock, first: number): number {
    const { site, mount } = this;
    if (!Array.isArray(targets) && targets.sitePrefix === this.sitePrefix)
      targets.copyTo(packed, first, within, across);
    else {
      let index = first;
      for (const target of targets) setLink(packed, index++, target, siteOf(target, mount) === site ? within : across);
    }
    return first + targets.length;
  }
}

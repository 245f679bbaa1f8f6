import { copyOf } from '../../model/url/ascii.js';
import { NUMBERS_PER_LINK } from '../../model/url/PackedLinks.js';
import type { RobotsMeta } from './findings.js';
import { Mark } from './html/codes.js';
import type { Resolution } from './LinkResolver.js';
import { kindOf, type MarkedLinks, namesUrls } from './MarkedLinks.js';
import type { Marks } from './Marks.js';
import { scannerCore } from './scannerCore.js';
import { TargetList } from './TargetList.js';

export interface LinkLists {
  /** Each once, in the order of the document. `#top` and its like are no links to the page itself. */
  links: TargetList;
  assets: TargetList;
  /** The malformed hrefs, as written. */
  malformed: string[];
  robots: RobotsMeta[];
}

/** Lists a document's distinct targets inside the scanner, and resolves for it the marks that it cannot read. */
export class LinkLister {
  readonly #malformed = new Set<string>();
  readonly #robots: RobotsMeta[] = [];

  /**
   * The plain URLs must have been resolved. `withFragments` tells whether an empty or `#` href leads to another page, as
   * it does under a `<base>`.
   */
  constructor(
    private readonly marks: Marks,
    private readonly links: MarkedLinks,
    private readonly withFragments: boolean,
  ) {}

  add(href: string, resolution: Resolution, isAsset: boolean): void {
    if (resolution === 'malformed') this.#malformed.add(copyOf(href));
    if (typeof resolution === 'string') return;
    const { core } = this.marks;
    const { url } = resolution;
    const draft = core.draftTarget(url.length);
    scannerCore.bytes.write(url, draft, 'latin1');
    core.listTarget(core.addTarget(url.length), isAsset);
  }

  /** Adds the document's own links. */
  finish(sitePrefix: string): LinkLists {
    const { core } = this.marks;
    const { withFragments } = this;
    for (let index = core.listMarks(0, withFragments); index >= 0; index = core.listMarks(index + 1, withFragments)) {
      this.#read(index);
    }
    const linkCount = core.linkCount();
    const count = linkCount + core.assetCount();
    const numberBytes = count * NUMBERS_PER_LINK * Int32Array.BYTES_PER_ELEMENT;
    const start = core.packTargets(scannerCore.write(sitePrefix), sitePrefix.length);
    const block = Buffer.allocUnsafe(numberBytes + core.listedUrlBytes());
    scannerCore.bytes.copy(block, 0, start, start + block.length);
    const packed = {
      numbers: new Int32Array(block.buffer, block.byteOffset, count * NUMBERS_PER_LINK),
      urls: block.subarray(numberBytes),
    };
    return {
      links: new TargetList(packed, 0, linkCount, sitePrefix),
      assets: new TargetList(packed, linkCount, count, sitePrefix),
      malformed: [...this.#malformed],
      robots: this.#robots,
    };
  }

  #read(index: number): void {
    const { marks, links } = this;
    const type = marks.type(index);
    if (type === Mark.META_CONTENT) {
      const content = marks.text(index);
      if (/nofollow|none/i.test(content))
        this.#robots.push({
          name: marks
            .text(index - 1)
            .trim()
            .toLowerCase(),
          content,
        });
    }
    if (!namesUrls(type)) return;
    for (const { href } of links.spansOf(index)) {
      const isOwnFragment = !this.withFragments && (href === '' || href.startsWith('#'));
      if (!isOwnFragment) this.add(href, links.resolve(href), kindOf(type) === 'asset');
    }
  }
}

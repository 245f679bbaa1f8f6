import { PageLimitError } from '../../api/errors.js';
import { withoutSessionId } from '../../model/url/sessionIds.js';
import { withoutFragment } from '../../model/url/target.js';
import { cssUrls } from './cssUrls.js';
import { spansIn } from './excerpt.js';
import type { Kind, Span } from './findings.js';
import { refreshUrls, srcsetUrls, styleSheetUrls } from './html/attributeUrls.js';
import { Mark } from './html/codes.js';
import { lazyUrls } from './html/lazyUrls.js';
import { SPELLINGS } from './html/spellings.js';
import type { Resolution } from './LinkResolver.js';
import type { Marks } from './Marks.js';
import { scannerCore } from './scannerCore.js';

/** A small page could otherwise spell gigabytes of URLs, with a long base and many links. */
const MOST_URL_BYTES = 256 << 20;
const PLAIN_BASE = /^https?:\/\/[!-.0-~]+\/[!-~]*$/;
/** A browser loads nothing for an asset that is empty, or only a fragment of the document itself. */
const NO_ASSET = /^[ \t\n\f\r]*(?:#|$)/;

const FINDERS: Partial<Record<Mark, (text: string) => Span[]>> = {
  [Mark.SRCSET]: srcsetUrls,
  [Mark.REFRESH]: refreshUrls,
  [Mark.CSS]: cssUrls,
  [Mark.INSTRUCTION]: styleSheetUrls,
};

export function namesUrls(type: Mark): boolean {
  return type <= Mark.INSTRUCTION;
}

export function kindOf(type: Mark): Kind {
  return type === Mark.LINK || type === Mark.REFRESH ? 'link' : 'asset';
}

/** The URLs in a document's marks. The scanner resolves the plain ones, and `resolve` the others. */
export class MarkedLinks {
  #urls = 0;

  constructor(
    private readonly marks: Marks,
    private readonly base: string,
    private readonly stripsParams: boolean,
    readonly resolve: (href: string) => Resolution,
  ) {
    this.#count(marks.core.urlCount());
  }

  /** Gives each mark with a plain URL its target's number. An empty or `#` href gets one only if asked. */
  resolvePlain(withFragments: boolean): void {
    const { core } = this.marks;
    const base = withoutFragment(this.base);
    const isPlain =
      PLAIN_BASE.test(base) && withoutSessionId(base) === base && !(this.stripsParams && base.includes(';'));
    if (isPlain) core.setBase(scannerCore.write(base), base.length, this.stripsParams);
    core.startTargets();
    if (isPlain) core.resolveMarks(withFragments);
  }

  /** Resolves the plain URLs, and returns them by their numbers. */
  plainUrls(): string[] {
    const { core } = this.marks;
    core.noteVerbatim();
    this.resolvePlain(true);
    const { bytes, numbers } = scannerCore;
    const [count, start, bounds] = [core.targetCount(), core.targetText(), core.targetBounds() >>> 2];
    const text = bytes.toString('latin1', start, start + numbers[bounds + count]);
    const urls: string[] = [];
    for (let at = bounds; at < bounds + count; at++) urls.push(text.slice(numbers[at], numbers[at + 1]));
    return urls;
  }

  /** The URLs of a mark that names some, as written. */
  spansOf(index: number): Span[] {
    const { marks } = this;
    const type = marks.type(index);
    const find =
      type === Mark.LAZY
        ? (text: string): Span[] => lazyUrls(SPELLINGS[marks.tag(index)], marks.attribute(index), text)
        : FINDERS[type];
    const all = find
      ? spansIn(marks.bytes, marks.excerpt(index), find)
      : [{ href: marks.text(index), start: marks.start(index), end: marks.end(index) }];
    const spans = kindOf(type) === 'link' ? all : all.filter(({ href }) => !NO_ASSET.test(href));
    if (find) this.#count(spans.length);
    return spans;
  }

  #count(urls: number): void {
    this.#urls += urls;
    if (this.#urls * this.base.length > MOST_URL_BYTES) {
      throw new PageLimitError(`its links spell over ${MOST_URL_BYTES >> 20} MiB of URLs`);
    }
  }
}

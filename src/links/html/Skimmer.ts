import type { Reference } from '../findings.js';
import { tidied } from './LinkText.js';
import { RAW_TEXT } from './rawText.js';
import { URL_ATTRIBUTES } from './urlAttributes.js';

/** A string this short is made in the young heap and stays in the processor's cache, which a whole page would not. */
const WINDOW_BYTES = 16 << 10;

const SPACE = '[ \\t\\n\\r\\f]';
const NAME = '[a-z][a-z\\d_:.-]*';
const VALUE = `(?:="[^"]*"|='[^']*'|=[^ \\t\\n\\r\\f"'>][^ \\t\\n\\r\\f>]*(?![^ \\t\\n\\r\\f>]))?`;
/** No character reference, NUL or byte past ASCII: such bytes are their own text. */
const DECODED = '&\\0\\x80-\\xff';
const INLINE = '(?:code|span|b|i|em|strong)';

const noneOf = (names: Iterable<string>): string => `(?!(?:${[...new Set(names)].join('|')})[ \\t\\n\\r\\f=/>])`;

/** Matches a run of markup without links, and then a plain anchor if one follows: its href, the rest, and its text. */
function patternFor(detailed: boolean): RegExp {
  const holdUrls = [...URL_ATTRIBUTES.html.values()].flat().map(({ name }) => name);
  const telling = [...holdUrls, 'style', ...(detailed ? ['id', 'name'] : [])];
  // No text may match in two ways, or a tag that fails at its end would take exponential time.
  const dull = `(?:${SPACE}+${noneOf(telling)}${NAME}${VALUE})*`;
  const tagEnd = `${dull}(?:>|${SPACE}+/?>|/>)`;
  const dullTag = `<(?:/${NAME}>|(?!a href)${noneOf([...RAW_TEXT, 'svg', 'math', 'template'])}${NAME}${tagEnd})`;
  const text = `(?:<${INLINE}${tagEnd})*([^<${DECODED}]+)(?:</${INLINE}>)*</a>`;
  const anchor = `<a${dull}${SPACE}+href="([^"${DECODED}]*)("${tagEnd}${detailed ? text : ''})`;
  return new RegExp(`[^<]*(?:${dullTag}[^<]*)*(?:${anchor})?`, 'iy');
}

const PLAIN = patternFor(false);
const DETAILED = patternFor(true);

/**
 * The fast path through HTML. Nearly all of a page is plainly spelled tags that hold no link, and plain anchors, and a
 * regular expression passes over those several times faster than the tokenizer. It stops at anything else.
 */
export class Skimmer {
  readonly #pattern: RegExp;
  /** Part of the document, one character to the byte. */
  #window = '';
  #windowStart = 0;

  constructor(
    private readonly bytes: Buffer,
    private readonly references: Reference[],
    detailed: boolean,
  ) {
    this.#pattern = detailed ? DETAILED : PLAIN;
  }

  /** Adds the anchors that it passes, and answers with the place at which the tokenizer must go on. */
  skim(from: number): number {
    if (from >= this.#windowStart + this.#window.length) {
      this.#window = this.bytes.toString('latin1', from, from + WINDOW_BYTES);
      this.#windowStart = from;
    }
    const pattern = this.#pattern;
    pattern.lastIndex = from - this.#windowStart;
    for (;;) {
      const found = pattern.exec(this.#window) as RegExpExecArray;
      const at = this.#windowStart + pattern.lastIndex;
      const href: string | undefined = found[1];
      if (href === undefined) return at;
      const end = at - found[2].length;
      const text = found.length > 3 ? tidied(found[3]) : '';
      this.references.push({ href, start: end - href.length, end, kind: 'link', tag: 'a', attribute: 'href', text });
    }
  }
}

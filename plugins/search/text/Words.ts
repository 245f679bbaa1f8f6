const [UNKNOWN, LETTER, SPACE, SIGN, MARK, UNSPACED, SURROGATE] = [0, 1, 2, 3, 4, 5, 6];
const [NEWLINE, BRACKET, CLOSING_BRACKET, LESS_THAN] = Array.from('\n[]<', (sign) => sign.charCodeAt(0));

/** The scripts that put no spaces between words, or join particles to them. */
const UNSPACED_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ーｰ]/u;
/** What belongs to the letter before it: marks, the later jamo of a syllable, and invisible joiners and hyphens. */
const CLINGING = /\p{M}|[\u1160-\u11ff]|\uff9e|\uff9f|\u00ad|\u200c|\u200d|\u2060/u;

const INSIDE_WORD = /\\_|<su[bp]>[\p{L}\p{N}]{1,20}<\/su[bp]>/uy;
const PLUSES = /(?:\\?[+＋]){2}(?!\p{L})/uy;
const SHARP = /\\?[#＃♯](?![\p{L}\p{N}])/uy;
const TAG = /<(?:br|\/?su[bp])>/y;
const TARGET = /\]\((?:https?:|mailto:|tel:|data:|#)[^\s()]*(?:\([^\s()]*\)[^\s()]*){0,20}/y;

function kindOf(character: string): number {
  if (CLINGING.test(character)) return MARK;
  if (/[\p{L}\p{N}_＿]/u.test(character)) return UNSPACED_SCRIPT.test(character) ? UNSPACED : LETTER;
  return /[\n[\]<\\+＋#＃♯]/.test(character) ? SIGN : SPACE;
}

/** Filled as characters are met. */
const KINDS = new Uint8Array(0x10000).fill(SURROGATE, 0xd800, 0xdc00);
for (let code = 0; code < 0x80; code++) KINDS[code] = kindOf(String.fromCharCode(code));

/**
 * Steps through the words of Markdown or plain text, and makes no string for one unless it is asked to. In a script
 * without spaces each character is a word. `C++` and `C#` are words, and the target of a link has none.
 */
export class Words {
  start = 0;
  end = 0;
  /** Together they tell a spelling from every other. */
  hash = 0;
  check = 0;
  isUnspaced = false;
  /** Whether this word and the one before are such characters, with nothing between them. */
  isPaired = false;
  lineStart = 0;
  /** How many of the words before this one were the text of links. */
  linked = 0;
  /** The targets of the links so far. */
  readonly targets: string[] = [];
  readonly #text: string;
  readonly #codes: Uint16Array;
  #sinceBracket = 0;

  constructor(text: string) {
    this.#text = text;
    // One kind of array is read faster than V8's several kinds of string. Its last code is a 0.
    this.#codes = new Uint16Array(text.length + 1);
    Buffer.from(this.#codes.buffer).write(text, 'utf16le');
  }

  /** A copy, since a slice would keep the whole text in memory. */
  get word(): string {
    const end = Math.min(this.end, this.start + 1000);
    return String.fromCharCode.apply(null, this.#codes.subarray(this.start, end) as unknown as number[]);
  }

  /** Answers false at the end. */
  next(): boolean {
    const codes = this.#codes;
    const length = codes.length - 1;
    let at = this.end;
    let kind = SPACE;
    while (at < length) {
      kind = KINDS[codes[at]];
      if (kind === SPACE) at++;
      else {
        if (kind !== LETTER) kind = this.#kindAt(at);
        if (kind === LETTER || kind === UNSPACED) break;
        at = kind === SIGN ? this.#afterSign(at) : at + 1;
      }
    }
    if (at >= length) return false;
    this.isPaired = kind === UNSPACED && this.isUnspaced && at === this.end;
    this.isUnspaced = kind === UNSPACED;
    this.start = at;
    this.#sinceBracket++;
    let hash = 0x811c9dc5 | 0;
    let check = 0;
    for (let code = codes[at]; KINDS[code] === LETTER && kind === LETTER; code = codes[++at]) {
      hash = Math.imul(hash ^ code, 0x01000193);
      check = (Math.imul(check, 0x2f0b4c47) + code) | 0;
    }
    if (KINDS[codes[at]] !== SPACE && codes[at] !== NEWLINE) {
      for (const end = kind === LETTER ? this.#endOfWord(at) : this.#endOfCharacter(at); at < end; at++) {
        hash = Math.imul(hash ^ codes[at], 0x01000193);
        check = (Math.imul(check, 0x2f0b4c47) + codes[at]) | 0;
      }
    }
    this.end = at;
    this.hash = hash;
    this.check = check;
    return true;
  }

  #kindAt(at: number): number {
    const code = this.#codes[at];
    if (KINDS[code] === UNKNOWN) KINDS[code] = kindOf(String.fromCharCode(code));
    return KINDS[code] === SURROGATE ? kindOf(String.fromCodePoint(this.#text.codePointAt(at) as number)) : KINDS[code];
  }

  #after(at: number): number {
    return at + (KINDS[this.#codes[at]] === SURROGATE ? 2 : 1);
  }

  /** Where the match ends, or `at` if there is none. */
  #skip(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.#text) ? pattern.lastIndex : at;
  }

  #afterSign(at: number): number {
    const code = this.#codes[at];
    if (code === NEWLINE) this.lineStart = at + 1;
    else if (code === BRACKET) this.#sinceBracket = 0;
    else if (code === LESS_THAN) return Math.max(at + 1, this.#skip(TAG, at));
    else if (code === CLOSING_BRACKET) {
      const end = this.#skip(TARGET, at);
      if (end === at) return at + 1;
      this.targets.push(this.#text.slice(at + ']('.length, end));
      this.linked += this.#sinceBracket;
      this.#sinceBracket = 0;
      return end;
    }
    return at + 1;
  }

  #endOfCharacter(start: number): number {
    let at = this.#after(start);
    while (this.#kindAt(at) === MARK) at = this.#after(at);
    return at;
  }

  #endOfWord(from: number): number {
    for (let at = from; ; ) {
      const kind = this.#kindAt(at);
      if (kind === LETTER || kind === MARK) at = this.#after(at);
      else if (kind !== SIGN || this.#codes[at] === CLOSING_BRACKET) return at;
      else {
        const end = this.#skip(INSIDE_WORD, at);
        if (end === at) return Math.max(this.#skip(PLUSES, at), at === this.start + 1 ? this.#skip(SHARP, at) : at);
        at = end;
      }
    }
  }
}

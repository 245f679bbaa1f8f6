import type { TextItem, WordBox } from '@llamaindex/liteparse-wasm';

const FIXED_NAME =
  /mono(?!type)|monl|courier|consol|menlo|monaco|typewriter|code(?:pro|-|$)|(?:^|\+)(?:cm|ec|sf|tx|t1x)\w{0,2}tt/i;
const BOLD_NAME = /bold|black|heavy|demi|-medi(?:ital)?$|[-,]bd|(?:^|\+)(?:cm|ec|sf)(?:ss)?(?:bx|b\d|sx)/i;
const ASCII_WORD = /^(?=.*[a-z])[!-~]+$/i;

const pitchOf = ({ width, text }: WordBox): number => width / text.length;

function lengthAtPitch(words: WordBox[], pitch: number, tolerance: number): number {
  return words.reduce(
    (sum, word) => (Math.abs(pitchOf(word) / pitch - 1) < tolerance ? sum + word.text.length : sum),
    0,
  );
}

/** The pitch of words that have one throughout, 0 if they have none, and undefined if they are too few to tell. */
function evenPitch(all: WordBox[]): number | undefined {
  const words = all.filter(({ text }) => ASCII_WORD.test(text));
  const length = words.reduce((sum, { text }) => sum + text.length, 0);
  if (length < 10 || new Set(words.map(({ text }) => text)).size < 3) return undefined;
  const pitch = pitchOf(words[words.length >> 1]);
  return lengthAtPitch(words, pitch, 0.006) >= 0.75 * length ? pitch : 0;
}

/** Some PDFs set every font at size 1, and scale the page. */
export function sizeOf({ fontSize = 0, height, words = [] }: TextItem): number {
  const least = words.reduce((lowest, word) => Math.min(lowest, word.height), height);
  return Math.max(0.1, least > 0.25 * fontSize && least < 1.8 * fontSize ? fontSize : least);
}

/** Knows a document's fonts by their names, and those of fixed width also by the widths of their words. */
export class Fonts {
  readonly #fonts = new Map<string, { isBold: boolean; isNamedFixed: boolean; evenLead: number }>();

  learn(items: TextItem[]): void {
    for (const { fontName = '', words = [] } of items) {
      let font = this.#fonts.get(fontName);
      if (!font) {
        font = { isBold: BOLD_NAME.test(fontName), isNamedFixed: FIXED_NAME.test(fontName), evenLead: 0 };
        this.#fonts.set(fontName, font);
      }
      const pitch = font.isNamedFixed || Math.abs(font.evenLead) > 50 ? undefined : evenPitch(words);
      if (pitch !== undefined) font.evenLead += pitch > 0 ? 1 : -1;
    }
  }

  isBold({ fontName = '' }: TextItem): boolean {
    return this.#fonts.get(fontName)?.isBold === true;
  }

  /** The share of an item that has a fixed width. Its font is only that of its first character. */
  fixedPart({ fontName = '', words = [], text }: TextItem): { share: number; pitch: number } {
    const font = this.#fonts.get(fontName);
    const length = words.reduce((sum, word) => sum + word.text.length, 0);
    if (length === 0) return { share: 0, pitch: 0 };
    if (!font?.isNamedFixed && (font?.evenLead ?? 0) <= 0) {
      const pitch = /^\p{L}/u.test(text) ? 0 : (evenPitch(words) ?? 0);
      return { share: pitch && lengthAtPitch(words, pitch, 0.03) / length, pitch };
    }
    const pitch = evenPitch(words) || pitchOf(words[0]);
    return pitch > 0 ? { share: lengthAtPitch(words, pitch, 0.04) / length, pitch } : { share: 0, pitch: 0 };
  }
}

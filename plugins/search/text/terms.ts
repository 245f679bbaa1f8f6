import { stem } from 'porter2';

/** A longer word is data, such as a key or a checksum. It is known by its start, and has no parts. */
const MOST_WORD_LENGTH = 80;

/** Marks that writers may leave out. The vowel signs of Indic scripts and Thai, and the voicing of kana, are not such. */
const OPTIONAL_MARKS =
  /(?![\u3099\u309a])(?=\p{M})[\p{sc=Inherited}\p{sc=Cyrillic}\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}]|\u093c|\u09bc|\u0a3c|[\u0640\p{Cf}]/gu;
/** Letters that Unicode does not take apart. */
const PLAIN_LETTERS: Record<string, string> = Object.fromEntries(
  'ßss æae œoe øo łl đd ðd ħh ŧt ıi þth ςσ ґг ٱا ىي یي کك ةه'.split(' ').map((pair) => [pair[0], pair.slice(1)]),
);
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');
/** In these scripts, the last four bits of a digit's code, or of the code less 6, are its value. */
const OTHER_DIGIT = /[٠-٩۰-۹๐-๙]|([०-९০-৯])/g;

const PART_BREAK =
  /_+|<\/?su[bp]>|\+\+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=\p{N})/u;
const PLAIN_WORD = /^[A-Za-z][a-z]*$/;
const ASCII = /^[ -~]*$/;

/** Without widths, ligatures and accents, and in the same case. */
const unmarked = (word: string): string =>
  ASCII.test(word) ? word : word.normalize('NFKD').replace(OPTIONAL_MARKS, '').normalize('NFC');

function termOf(word: string): string {
  const lower = word.toLowerCase();
  const plain = ASCII.test(lower)
    ? lower
    : lower
        .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter])
        .replace(OTHER_DIGIT, (digit, isIndic) => String((digit.charCodeAt(0) - (isIndic ? 6 : 0)) & 15));
  return PLAIN_WORD.test(plain) ? stem(plain) : plain;
}

/**
 * What a word of `Words` is indexed and sought as: its own term, and then those of its parts, as `getElementById` and
 * `max_size` have them. Empty for a word of nothing but marks.
 */
export function termsOf(word: string): string[] {
  if (word.length > MOST_WORD_LENGTH) return [word.slice(0, MOST_WORD_LENGTH).replace(/[\ud800-\udbff]$/, '')];
  if (PLAIN_WORD.test(word)) return [stem(word.toLowerCase())];
  const plain = unmarked(word).replaceAll('\\', '');
  const parts = plain.split(PART_BREAK).filter(Boolean);
  if (parts.length === 0) return [];
  const whole = termOf(plain.includes('<') ? plain.replace(/<\/?su[bp]>/g, '') : plain);
  // The letter of C++ is another language.
  if (parts[0] === plain || (parts[0].length === 1 && plain.endsWith('++'))) return [whole];
  return [whole, ...parts.map(termOf)];
}

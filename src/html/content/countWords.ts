enum Sort {
  UNKNOWN,
  SPACE,
  /** It starts no word, and ends none. */
  SIGN,
  LETTER,
  /** Chinese and Japanese have no spaces, and count a character as a word. */
  WORD,
}

const sorts = new Uint8Array(0x10000);

function sortOf(character: string): Sort {
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(character)) return Sort.WORD;
  return /[\p{L}\p{N}]/u.test(character) ? Sort.LETTER : /[^\S\ufeff]/.test(character) ? Sort.SPACE : Sort.SIGN;
}

/** Counts words that may run on from one text into the next. */
export class WordCounter {
  isInWord = false;

  /** Returns how many words start in the text. */
  add(text: string): number {
    let { isInWord } = this;
    let count = 0;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      let sort = sorts[code];
      if (sort === Sort.UNKNOWN) {
        const isPair = code >> 10 === 0x36;
        sort = sortOf(isPair ? text.slice(at, ++at + 1) : text[at]);
        if (!isPair) sorts[code] = sort;
      }
      if (sort === Sort.WORD || (sort === Sort.LETTER && !isInWord)) count++;
      if (sort !== Sort.SIGN) isInWord = sort === Sort.LETTER;
    }
    this.isInWord = isInWord;
    return count;
  }
}

export const countWords = (text: string): number => new WordCounter().add(text);

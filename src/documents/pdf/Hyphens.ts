import type { Line, Run } from './Line.js';

const WORD = /\p{L}+(?:-\p{L}+)*/gu;
const HYPHEN = /[-\u2010]$/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\uff00-\uffef]/u;
/** English words that keep their hyphen, where the document gives no better hint. */
const COMPOUND =
  /^(?:well|self|non|cross|half|third|long|short|high|low|full|real|open|so)-(?!(?:er|est|ing|ed|ly|ness|sense|ity|way)$)|-(?:based|specific|related|level|known|free|only|term|party)$/;
const MOST_WORD_LENGTH = 60;

/** Joins lines. Whether a hyphen at the end of one is part of the word shows in how the document spells it elsewhere. */
export class Hyphens {
  #words: Set<string> | undefined;

  constructor(private readonly lines: Line[]) {}

  /** The text of lines that follow one another. */
  join(lines: Line[]): Run[] {
    const runs: Run[] = [];
    for (let at = 0; at < lines.length; at++) {
      const line = lines[at];
      const last = runs.at(-1);
      if (last) {
        const { cuts, gap } = this.#between(lines[at - 1].text, line.text);
        const mayBeAddress = last.url !== undefined && HYPHEN.test(last.text);
        const joint = last.text.slice(-5, -1) + line.text.slice(0, 3);
        if (cuts || (mayBeAddress && /[/.]/.test(joint) && last.url?.includes(joint)))
          runs[runs.length - 1] = { ...last, text: last.text.slice(0, -1) };
        const isOneAddress = last.url?.includes(last.text + line.runs[0].text.replace(/[.,;)]+$/, ''));
        if (gap && !isOneAddress) runs.push({ text: ' ' });
      }
      for (const run of line.runs) runs.push(run);
    }
    return runs;
  }

  #between(line: string, next: string): { cuts?: boolean; gap?: boolean } {
    const end = line.slice(-MOST_WORD_LENGTH);
    const word = end.slice(end.lastIndexOf(' ') + 1);
    if (word.endsWith('\u00ad')) return { cuts: true };
    if (UNSPACED.test(word.slice(-1)) && UNSPACED.test(next[0])) return {};
    if (word.length < 2 || !HYPHEN.test(word))
      return { gap: !(/\w_$/.test(word) || /:\/\/.*[/=?&]$/.test(word)) || /^\p{Lu}\p{Ll}/u.test(next) };
    if (/:\/\/.*[/.]-$/.test(word)) return { cuts: true };
    const [head, tail] = [/^\P{L}?(\p{L}+).$/u.exec(word)?.[1], /^\p{L}+/u.exec(next)?.[0]];
    if (!tail) return {};
    if (/^(?:and|or|und|oder)$/.test(tail) && !this.#has(`${head}${tail}`)) return { gap: true };
    if (!head) return { cuts: this.#has(`${/\p{L}*(?=.$)/u.exec(word)?.[0]}${tail}`) && !word.includes('/') };
    if (this.#has(`${head}-${tail}`)) return {};
    if (this.#has(head + tail)) return { cuts: true };
    const changesCase = /\p{Ll}$/u.test(head) !== /^\p{Ll}/u.test(tail) && head.length > 1;
    const areWords = head.length > 2 && tail.length > 3 && this.#has(head) && this.#has(tail);
    return {
      cuts: !(
        changesCase ||
        head.length === 1 ||
        areWords ||
        next[tail.length] === '-' ||
        COMPOUND.test(`${head}-${tail}`.toLowerCase())
      ),
    };
  }

  /** The halves of broken words do not count. */
  #has(word: string): boolean {
    if (!this.#words) {
      const text = this.lines.map((line) => line.text).join('\n');
      const tokens = new Set(text.replace(/-\n/g, '\0').split(/\s/));
      const whole = [...tokens].filter((token) => !token.includes('\0'));
      this.#words = new Set(whole.join(' ').toLowerCase().match(WORD));
    }
    return this.#words.has(word.toLowerCase());
  }
}

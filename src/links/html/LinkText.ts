import type { Reference } from '../findings.js';

const MOST_CHARACTERS = 200;

/** On one line, and of a length that a report can show. */
export function tidied(text: string): string {
  const line = text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
  return line.length > MOST_CHARACTERS
    ? `${line.slice(0, MOST_CHARACTERS - 1).replace(/[\ud800-\udbff]$/, '')}…`
    : line;
}

/** Gathers the text of the anchor that is open, or failing that, what else describes it. */
export class LinkText {
  #reference: Reference | undefined;
  #text = '';
  #alternative = '';

  get isOpen(): boolean {
    return this.#reference !== undefined;
  }

  open(reference: Reference): void {
    this.#reference = reference;
    this.#text = this.#alternative = '';
  }

  add(text: string): void {
    this.#text += text;
  }

  addAlternative(text: string): void {
    this.#alternative ||= text;
  }

  close(): void {
    if (this.#reference) this.#reference.text = tidied(this.#text) || this.#alternative;
    this.#reference = undefined;
  }
}

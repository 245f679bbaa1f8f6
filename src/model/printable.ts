const CONTROLS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out control and direction characters, so that crawled text cannot drive a terminal or forge a line. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** As `printable`, for text whose line breaks and tabs are meant. */
export function printableLines(text: string): string {
  return text.replace(/[^\t\r\n]+|\r(?!\n)/g, printable);
}

const MOST_CHARACTERS = 200;

/** The text on one line, cut to a length that a report can show. */
export function tidied(text: string): string {
  if (text.length <= MOST_CHARACTERS && !/\s/.test(text)) return text;
  const line = text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
  return line.length > MOST_CHARACTERS
    ? `${line.slice(0, MOST_CHARACTERS - 1).replace(/[\ud800-\udbff]$/, '')}…`
    : line;
}

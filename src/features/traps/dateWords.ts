const LANGUAGES = 'en de fr es it pt nl pl cs sv da nb fi hu ro tr ru uk el'.split(' ');
const DAY_MS = 86_400_000;

let words: Set<string> | undefined;

/** The names of months and weekdays, in full and short, in lower case. */
export function dateWords(): Set<string> {
  if (words) return words;
  // Steps of 31 days meet every month and every weekday.
  const dates = Array.from({ length: 12 }, (_, step) => (10 + step * 31) * DAY_MS);
  const styles: Intl.DateTimeFormatOptions[] = [
    { weekday: 'long', day: 'numeric', month: 'long' },
    { weekday: 'short', month: 'short', day: 'numeric' },
    { month: 'long' },
  ];
  const formats = LANGUAGES.flatMap((language) => styles.map((style) => new Intl.DateTimeFormat(language, style)));
  const text = formats.flatMap(({ format }) => dates.map(format)).join(' ');
  words = new Set(`${text} sept tues thurs`.toLowerCase().match(/\p{L}{2,}/gu));
  return words;
}

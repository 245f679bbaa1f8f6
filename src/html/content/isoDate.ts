const ISO =
  /(?<!\d)(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)(?!\d)(?:[T ]((?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,9})?)?) ?(Z|[+-]\d\d:?\d\d)?)?/;
const MONTH_FIRST = /(?<!\p{L})(\p{L}{3,10})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})/u;
const DAY_FIRST = /(?<!\d)(\d\d?)(?:st|nd|rd|th|er|\.)? (?:de |of )?(\p{L}{3,10})\.?,? (?:de )?(\d{4})/u;
const DOTTED = /(?<![\d.])(\d\d?)\.(\d\d?)\.(\d{4})/;
/** In English, German, French, Spanish, Italian, Portuguese and Dutch. */
const MONTHS = [
  'january januar jänner janvier enero gennaio janeiro januari',
  'february februar février febrero febbraio fevereiro februari',
  'march märz mars marzo março maart mrt',
  'april avril abril aprile',
  'may mai mayo maggio maio mei',
  'june juni juin junio giugno junho',
  'july juli juillet julio luglio julho',
  'august août agosto augustus',
  'september septembre septiembre settembre setembro',
  'october oktober octobre octubre ottobre outubro',
  'november novembre noviembre novembro',
  'december dezember décembre diciembre dicembre dezembro',
].map((names) => ` ${names}`);
const LONGEST = 200;

function dayOf(year: string, month: string, day: string): string | null {
  const number = Number(month) || MONTHS.findIndex((names) => names.includes(` ${month.toLowerCase()}`)) + 1;
  const date = new Date(Date.UTC(Number(year), number - 1, Number(day)));
  return Number(year) >= 1000 && date.getUTCMonth() === number - 1 ? date.toISOString().slice(0, 10) : null;
}

/** The first date in a text, in ISO 8601. Null where there is none, or day and month could be swapped, as in 3/4/2024. */
export function isoDate(whole: string): string | null {
  const text = whole.slice(0, LONGEST);
  const iso = ISO.exec(text);
  if (iso) {
    const [, year, month, day, time, zone = ''] = iso;
    const date = dayOf(year, month, day);
    return date && time ? `${date}T${time}${zone.replace(/(?<=\d\d)(?=\d\d)/, ':')}` : date;
  }
  const [, month, day, year] = MONTH_FIRST.exec(text) ?? [];
  const other = DAY_FIRST.exec(text) ?? DOTTED.exec(text);
  return (year && dayOf(year, month, day)) || (other && dayOf(other[3], other[2], other[1]));
}

import { format, isDateFormat } from 'numfmt';

const DAYS_TO_1904 = 1462;

/** A number in one of Excel's formats. Empty if the format cannot show it. */
export function shownNumber(value: number, code: string, is1904: boolean): string {
  const isDay = isDateFormat(code) && !/\[(?:h+|m+|s+)\]/i.test(code);
  return format(code, is1904 && isDay ? value + DAYS_TO_1904 : value, { throws: false, invalid: '', overflow: '' });
}

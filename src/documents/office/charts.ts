// The library reads only charts with categories, and prints their stored numbers. So the charts are changed beforehand.
import { decodeXML, encodeXML } from 'entities';
import type { Package } from './Package.js';
import { shownNumber } from './shownNumber.js';
import { attributesOf, contentOf, elementsNamed } from './xml.js';

const CHART = /\/charts\/chart\w*\.xml$/;
/** How a chart names the reader's own short format. */
const SHORT_DATE = /^m\/d\/yy(?:yy)?$/;
const VALUE = /(?<=<(?:\w+:)?v>)[^<]+/;
const MOST_BLANKS = 200_000;

function withShownNumbers(xml: string): string {
  const is1904 = /date1904(?: val=["'](?:1|true)|\s*\/>)/.test(xml);
  const shown = (value: string, code: string): string => {
    if (!Number.isFinite(+value)) return value;
    if (/^(?:general)?$/i.test(code)) return String(Number((+value).toPrecision(15)));
    return encodeXML(shownNumber(+value, SHORT_DATE.test(code) ? 'yyyy-mm-dd' : code, is1904).trim()) || value;
  };
  return xml.replace(elementsNamed('num(?:Cache|Lit)'), (numbers) => {
    const code = decodeXML(contentOf(numbers, 'formatCode'));
    return numbers.replace(elementsNamed('pt'), (point, source) =>
      point.replace(VALUE, (value) => shown(value, attributesOf(source).formatCode ?? code)),
    );
  });
}

const pointsIn = (xml: string): string[] => xml.match(elementsNamed('pt')) ?? [];

/** The library ignores a point's number, so the values after a gap would move up to other categories. */
function withGapsFilled(xml: string): string {
  let blanks = 0;
  return xml.replace(elementsNamed('(?:num|str)(?:Cache|Lit)'), (points) => {
    let next = 0;
    return points.replace(elementsNamed('pt'), (point, source) => {
      const missing = Math.max(0, Number(attributesOf(source).idx) - next || 0);
      next += missing + 1;
      blanks += missing;
      if (blanks > MOST_BLANKS) return point;
      return point.replace(VALUE, ' ').repeat(missing) + point;
    });
  });
}

/** A table has one column of x values, so series that have their own get rows of their own. */
function withRowsForEachSeries(xml: string): string {
  const lists = Array.from(xml.matchAll(elementsNamed('xVal')), (match) => pointsIn(match[0]));
  const all = lists.flat();
  if (lists.length * all.length > MOST_BLANKS || lists.every((list) => list.join() === lists[0].join())) return xml;
  let series = 0;
  return xml.replace(elementsNamed('[xy]Val'), (values) => {
    let count = 0;
    if (values.endsWith('xVal>')) {
      series++;
      return values.replace(elementsNamed('pt'), () => (count++ === 0 ? all.join('') : ''));
    }
    const above = lists.slice(0, Math.max(0, series - 1)).flat().length;
    return values.replace(
      elementsNamed('pt'),
      (point) => point.replace(VALUE, ' ').repeat(count++ === 0 ? above : 0) + point,
    );
  });
}

/** The x values of a scatter or bubble chart become its categories. */
const withCategories = (xml: string): string =>
  xml.replace(/(<\/?(?:\w+:)?)([xy])Val>/g, (_, start, axis) => `${start}${axis === 'x' ? 'cat' : 'val'}>`);

export async function showCharts(parts: Package): Promise<void> {
  for (const name of parts.names.filter((each) => CHART.test(each))) {
    const xml = await parts.text(name);
    const changed = withCategories(withRowsForEachSeries(withGapsFilled(withShownNumbers(xml))));
    if (changed !== xml) parts.change(name, changed);
  }
}

import { pageLink, pill, placeLine, placeTexts, quietLine, resourceLink, viewLink } from './cells.js';
import { data } from './content.js';
import {
  type ChangeRow,
  FINDING,
  type FindingRow,
  type LeftOutRow,
  type MendedRow,
  type Place,
  RESOURCE,
  type RedirectRow,
} from './data.js';
import { type Content, growingList, tag } from './dom.js';
import { counted, formatBytes, formatCount, formatDuration, PLACES_IN_ROW, readable } from './format.js';
import type { Column } from './Table.js';

function urlColumn<Row>(title: string, urlOf: (row: Row) => string): Column<Row> {
  return { title, texts: (row) => [urlOf(row)], draw: (row) => pageLink(urlOf(row)) };
}

function pillColumn<Row>(title: string, labelOf: (row: Row) => string): Column<Row> {
  return { title, kind: 'short', texts: (row) => [labelOf(row)], draw: (row) => pill(labelOf(row)) };
}

function numberColumn(
  title: string,
  amountOf: (index: number) => number | null,
  format: (amount: number) => string,
): Column<number> {
  const texts = (index: number): string[] => {
    const amount = amountOf(index);
    return [amount === null ? '' : format(amount)];
  };
  return { title, kind: 'number', texts, key: (index) => amountOf(index) ?? -1 };
}

/** A resource's URL, over its title or the reason that it failed or was left out. */
function resourceColumn<Row>(indexIn: (row: Row) => number): Column<Row> {
  const texts = (row: Row): string[] => {
    const resource = data.resources[indexIn(row)];
    return [resource[RESOURCE.url], resource[RESOURCE.title] ?? '', resource[RESOURCE.note]].filter(Boolean);
  };
  const lines = (row: Row): Content[] =>
    texts(row)
      .slice(1)
      .map((text) => quietLine(readable(text)));
  return { title: 'URL', texts, draw: (row) => [resourceLink(indexIn(row)), ...lines(row)] };
}

function statusColumn<Row>(indexIn: (row: Row) => number): Column<Row> {
  return pillColumn('Status', (row) => data.resources[indexIn(row)][RESOURCE.status]);
}

export const RESOURCE_COLUMNS: Column<number>[] = [
  resourceColumn((index) => index),
  statusColumn((index) => index),
  { title: 'Type', kind: 'short', texts: (index) => [data.resources[index][RESOURCE.type]] },
  numberColumn('Size', (index) => data.resources[index][RESOURCE.size], formatBytes),
  numberColumn('Time', (index) => data.resources[index][RESOURCE.timeMs], formatDuration),
  numberColumn('Depth', (index) => data.resources[index][RESOURCE.depth], formatCount),
  numberColumn('Links in', (index) => data.resources[index][RESOURCE.linksIn], formatCount),
];

export type LinkRow = [resource: number, kind: string];

export const LINK_COLUMNS: Column<LinkRow>[] = [
  resourceColumn(([index]) => index),
  statusColumn(([index]) => index),
  { title: 'Kind', kind: 'short', texts: ([, kind]) => [kind] },
];

export const CHANGE_COLUMNS: Column<ChangeRow>[] = [
  pillColumn('Change', ([, change]) => change),
  resourceColumn(([index]) => index),
  statusColumn(([index]) => index),
];

export const LEFT_OUT_COLUMNS: Column<LeftOutRow>[] = [
  { title: 'URL', texts: ([index]) => [data.resources[index][RESOURCE.url]], draw: ([index]) => resourceLink(index) },
  { title: 'Reason', texts: ([index]) => [data.resources[index][RESOURCE.note]] },
  urlColumn('Found on', ([, foundOn]) => foundOn),
];

export const REDIRECT_COLUMNS: Column<RedirectRow>[] = [
  urlColumn('From', ([from]) => from),
  {
    title: 'Leads to',
    texts: ([, through]) => [...through, '→'],
    draw: ([, through]) => growingList(through, 5, (url) => tag('div', {}, '→ ', pageLink(url))),
  },
  { title: 'Redirects', kind: 'number', texts: ([, , count]) => [String(count)], key: ([, , count]) => count },
  pillColumn('Ends in', ([, , , end]) => end),
];

export const MENDED_COLUMNS: Column<MendedRow>[] = [
  { title: 'Was', kind: 'short', texts: ([check]) => [check] },
  {
    title: 'URL',
    texts: ([, url, target]) => [url, target],
    draw: ([, url, target]) => [pageLink(url), target && quietLine(readable(target))],
  },
];

export const PLACE_COLUMNS: Column<Place>[] = [{ title: 'Place', texts: placeTexts, draw: placeLine }];

function restOf([, , , , first, places]: FindingRow): string {
  return places > Math.min(first.length, PLACES_IN_ROW) ? `All ${counted(places, 'place')} →` : '';
}

function drawPlaces(finding: FindingRow): Content[] {
  const rest = restOf(finding);
  return [
    ...finding[FINDING.firstPlaces].slice(0, PLACES_IN_ROW).map(placeLine),
    rest && tag('b', {}, viewLink('finding', finding[FINDING.pageList], rest)),
  ];
}

function drawFault([, novelty, subject, detail]: FindingRow): Content[] {
  const mark = novelty ? [pill(novelty), ' '] : [];
  return subject ? [...mark, pageLink(subject), quietLine(readable(detail))] : [...mark, readable(detail)];
}

/** The columns of a single check's table. */
export const FAULT_COLUMNS: Column<FindingRow>[] = [
  {
    title: 'What is wrong',
    texts: ([, novelty, subject, detail]) => [subject || detail, detail, novelty],
    labels: ([, novelty]) => [novelty],
    draw: drawFault,
  },
  {
    title: 'Where',
    texts: (row) => [...row[FINDING.firstPlaces].flatMap(placeTexts), restOf(row)],
    key: (row) => -row[FINDING.places],
    pageList: (row) => row[FINDING.pageList],
    draw: drawPlaces,
  },
];

export const FINDING_COLUMNS: Column<FindingRow>[] = [
  {
    title: 'Check',
    kind: 'short',
    texts: ([check]) => [data.checks[check].label, data.checks[check].title, data.checks[check].id],
    key: ([check]) => check,
    draw: ([check]) => {
      const { label, id, title } = data.checks[check];
      return [pill(label), ' ', viewLink('check', id, title)];
    },
  },
  ...FAULT_COLUMNS,
];

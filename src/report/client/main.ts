import type { ReferrerCell, ReportData, ResourceRow } from './data.js';
import { type Content, findAll, growingList, type Tag, tag } from './dom.js';
import { formatBytes, formatDuration, toneOf } from './format.js';
import { type Column, Table } from './Table.js';
import { folderTree } from './tree.js';

const TOP_ROWS = 10;

const data: ReportData = JSON.parse(findAll('#data')[0].textContent);

function isOwn(url: string): boolean {
  return url.startsWith(`${data.origin}/`);
}

/** Only a web address becomes a link. */
function linkTo(url: string, label: string = isOwn(url) ? url.slice(data.origin.length) : url): Content {
  const linkable = /^https?:\/\//.test(url) && (data.linkable || !isOwn(url));
  return linkable ? tag('a', { href: url, rel: 'noreferrer' }, label) : label;
}

function pill(label: string): Tag {
  return tag('span', { class: `pill ${toneOf(label)}` }, label);
}

function referrerLine([url, line, text, file]: ReferrerCell): Tag {
  const detail = `${line === null ? '' : `:${line}`}${text && ` “${text}”`}`;
  return tag('div', {}, file ?? linkTo(url), tag('span', { class: 'quiet' }, detail));
}

/** A section with nothing to show has no place for its table. */
function addTable<Row extends unknown[]>(name: string, rows: Row[], columns: Column<Row>[]): Table<Row> | undefined {
  const [place] = findAll(`#${name} .table`);
  return place && new Table(place, rows, columns);
}

function addRanking(name: string, column: 3 | 4, format: (value: number) => string): void {
  const ranked = data.resources.filter((row) => row[column]).sort((a, b) => (b[column] ?? 0) - (a[column] ?? 0));
  const draw = (row: ResourceRow): Tag =>
    tag(
      'div',
      { class: 'entry' },
      tag('span', { class: 'name' }, linkTo(row[0])),
      tag('span', { class: 'amount' }, format(row[column] ?? 0)),
    );
  findAll(`#${name}`)[0].append(growingList(ranked.slice(0, TOP_ROWS), TOP_ROWS, draw));
}

addTable('findings', data.findings, [
  { title: 'Verdict', kind: 'short', key: ([verdict]) => verdict, draw: ([verdict]) => pill(verdict) },
  { title: 'URL', key: ([, url]) => url, draw: ([, url]) => linkTo(url) },
  { title: 'Reason', key: ([, , reason]) => reason },
  { title: 'Linked from', key: (row) => -row[3].length, draw: (row) => growingList(row[3], 3, referrerLine) },
]);

addTable('redirects', data.redirects, [
  { title: 'From', key: ([from]) => from, draw: ([from]) => linkTo(from) },
  {
    title: 'Leads to',
    key: (row) => row[1][0],
    draw: (row) => growingList(row[1], 5, (url) => tag('div', {}, '→ ', linkTo(url))),
  },
  { title: 'Redirects', kind: 'number', key: (row) => row[2] },
  { title: 'Ends in', kind: 'short', key: (row) => row[3], draw: (row) => pill(row[3]) },
]);

const filtered = {
  '#left-out-urls': addTable('left-out', data.leftOut, [
    { title: 'URL', key: ([url]) => url, draw: ([url]) => linkTo(url) },
    { title: 'Reason', key: ([, reason]) => reason },
    { title: 'Found on', key: (row) => row[2], draw: (row) => linkTo(row[2]) },
  ]),
  '#resources': addTable('resources', data.resources, [
    { title: 'URL', key: ([url]) => url, draw: ([url]) => linkTo(url) },
    { title: 'Status', kind: 'short', key: (row) => row[1], draw: (row) => pill(row[1]) },
    { title: 'Type', kind: 'short', key: (row) => row[2] },
    {
      title: 'Size',
      kind: 'number',
      key: (row) => row[3] ?? -1,
      draw: (row) => (row[3] === null ? '' : formatBytes(row[3])),
    },
    {
      title: 'Time',
      kind: 'number',
      key: (row) => row[4] ?? -1,
      draw: (row) => (row[4] === null ? '' : formatDuration(row[4])),
    },
    { title: 'Depth', kind: 'number', key: (row) => row[5] },
    { title: 'Note', key: (row) => row[6] },
  ]),
};
for (const [target, table] of Object.entries(filtered)) {
  for (const bar of findAll(`a[href="${target}"][data-filter]`)) {
    bar.addEventListener('click', () => table?.filterBy(`"${bar.dataset.filter}"`));
  }
}

addRanking('slowest', 4, formatDuration);
addRanking('largest', 3, formatBytes);

const requested = data.resources.filter(([url, status]) => isOwn(url) && toneOf(status) !== 'plain');
findAll('#folders')[0].append(folderTree(requested, data.origin, linkTo));

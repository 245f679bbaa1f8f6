import { quietLine, resourceLink } from './cells.js';
import {
  CHANGE_COLUMNS,
  FINDING_COLUMNS,
  LEFT_OUT_COLUMNS,
  MENDED_COLUMNS,
  REDIRECT_COLUMNS,
  RESOURCE_COLUMNS,
} from './columns.js';
import { data, isRequested } from './content.js';
import { RESOURCE } from './data.js';
import { findAll, type Tag, tag } from './dom.js';
import { formatBytes, formatDuration } from './format.js';
import { startPanel } from './panel.js';
import { type Column, Table } from './Table.js';
import { folderTrees } from './tree.js';

const SECTION_ROWS = 15;
const TOP_ROWS = 10;

/** A section with nothing to show has no place for its table. A link to the section may bring a filter. */
function addTable<Row>(id: string, rows: Row[], columns: Column<Row>[]): void {
  const [place] = findAll(`#${id} [data-table]`);
  if (!place) return;
  const table = new Table(place.dataset.table, rows, columns, SECTION_ROWS);
  place.append(table.element);
  for (const link of findAll(`a[href="#${id}"][data-filter]`)) {
    link.addEventListener('click', () => table.filterBy(link.dataset.filter));
  }
}

function addRanking(id: string, column: 'size' | 'timeMs', format: (value: number) => string): void {
  const amountAt = (index: number): number => data.resources[index][RESOURCE[column]] ?? 0;
  const ranked = [...data.resources.keys()].filter(amountAt).sort((a, b) => amountAt(b) - amountAt(a));
  const draw = (index: number): Tag =>
    tag(
      'div',
      { class: 'entry' },
      tag('span', { class: 'name' }, resourceLink(index)),
      tag('span', { class: 'amount' }, format(amountAt(index))),
    );
  fill(id, ranked.slice(0, TOP_ROWS).map(draw));
}

function requestedFirst(): number[] {
  const all = [...data.resources.keys()];
  return all.filter(isRequested).concat(all.filter((index) => !isRequested(index)));
}

function fill(id: string, content: Tag[]): void {
  findAll(`#${id}`)[0].append(...(content.length > 0 ? content : [quietLine('Nothing to show.')]));
}

addTable(
  'findings',
  data.findings.filter(([check]) => !data.checks[check].outdated),
  FINDING_COLUMNS,
);
addTable('mended', data.mended, MENDED_COLUMNS);
addTable('changes', data.changes, CHANGE_COLUMNS);
addTable('redirects', data.redirects, REDIRECT_COLUMNS);
addTable('left-out', data.leftOut, LEFT_OUT_COLUMNS);
addTable('resources', requestedFirst(), RESOURCE_COLUMNS);
addRanking('slowest', 'timeMs', formatDuration);
addRanking('largest', 'size', formatBytes);
fill('folders', folderTrees());
startPanel();

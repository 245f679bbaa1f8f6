// What the panel shows of one check, one finding or one URL.

import { Aliases } from './Aliases.js';
import { addressOf, pageLink, pill, quietLine, type View, viewLink } from './cells.js';
import {
  FAULT_COLUMNS,
  FINDING_COLUMNS,
  LINK_COLUMNS,
  type LinkRow,
  PLACE_COLUMNS,
  RESOURCE_COLUMNS,
} from './columns.js';
import { data, eachPacked, factsAt, indexOf } from './content.js';
import { type Check, FINDING, type FindingRow, type PageFacts, PLACE, RESOURCE, type ResourceRow } from './data.js';
import { type Content, type Tag, tag } from './dom.js';
import { listButtons } from './faultList.js';
import { counted, formatBytes, formatCount, formatDuration, LINK_KINDS, readable, toneOf } from './format.js';
import { type Column, Table } from './Table.js';

const PANEL_ROWS = 10;

export interface Shown {
  title: string;
  content: Content[];
}

function part<Row>(id: string, title: string, rows: Row[], columns: Column<Row>[], whenEmpty: string): Tag {
  const heading = tag('h3', {}, title, ' ', tag('span', { class: 'quiet' }, formatCount(rows.length)));
  return tag(
    'section',
    { id },
    heading,
    rows.length > 0 ? new Table(title, rows, columns, PANEL_ROWS).element : quietLine(whenEmpty),
  );
}

async function pagesPart(findings: FindingRow[]): Promise<Tag> {
  const lists = new Set(findings.map((finding) => finding[FINDING.pageList]));
  const pages = new Set<number>();
  await eachPacked('findingPages', (list, page) => lists.has(list) && pages.add(page));
  return part('its-pages', 'Pages', [...pages], RESOURCE_COLUMNS, 'It is on no page that this run has reached.');
}

function adviceOf({ advice, outdated, skipped }: Check): Content[] {
  const caveat = outdated ? 'This is what an earlier check found. It may have been mended since.' : skipped;
  return [caveat ? tag('p', { class: 'notice warn' }, caveat) : '', advice && tag('p', { class: 'notice' }, advice)];
}

function commandOf({ command }: Check): Content {
  return command && quietLine('Every finding, with all its places: ', tag('code', {}, command));
}

async function checkView(id: string): Promise<Shown | undefined> {
  const index = data.checks.findIndex((check) => check.id === id);
  if (index < 0) return undefined;
  const check = data.checks[index];
  const findings = data.findings.filter((finding) => finding[FINDING.check] === index);
  const totals = `${counted(check.count, 'finding')}${check.new > 0 ? `, ${formatCount(check.new)} new` : ''}`;
  return {
    title: check.title,
    content: [
      quietLine(pill(check.label), ` ${totals}`),
      ...adviceOf(check),
      findings.length > 0 ? listButtons(check, findings) : '',
      part('its-findings', 'Faults', findings, FAULT_COLUMNS, 'None.'),
      await pagesPart(findings),
      commandOf(check),
    ],
  };
}

async function findingView(pageList: string): Promise<Shown | undefined> {
  const finding = data.findings.find((row) => String(row[FINDING.pageList]) === pageList);
  if (!finding) return undefined;
  const [index, , subject, detail, first, places] = finding;
  const check = data.checks[index];
  return {
    title: readable(subject || detail),
    content: [
      quietLine(pill(check.label), ' ', viewLink('check', check.id, check.title), `, in ${counted(places, 'place')}`),
      subject && tag('p', {}, pageLink(subject), `: ${readable(detail)}`),
      ...adviceOf(check),
      part('its-places', first.length < places ? 'First places' : 'Places', first, PLACE_COLUMNS, 'None.'),
      await pagesPart([finding]),
      commandOf(check),
    ],
  };
}

function factList(resource: ResourceRow, facts: PageFacts | undefined): Content {
  const note = resource[RESOURCE.note];
  const [description, h1, canonical, indexable, words] = facts ?? [];
  const withLength = (text: string | undefined): Content[] =>
    text ? [text, tag('span', { class: 'quiet' }, ` · ${counted([...text].length, 'character')}`)] : [];
  const lines: [string, Content[]][] = [
    ['Note', note ? [readable(note)] : []],
    ['Title', withLength(resource[RESOURCE.title])],
    ['Description', withLength(description)],
    ['Heading', h1 ? [h1] : []],
    ['Canonical', canonical ? [pageLink(canonical)] : []],
    ['Indexable', facts ? [indexable ? 'yes' : 'no'] : []],
    ['Words', typeof words === 'number' ? [formatCount(words)] : []],
  ];
  const known = lines.filter(([, value]) => value.length > 0);
  return known.length > 0
    ? tag('dl', {}, ...known.flatMap(([name, value]) => [tag('dt', {}, name), tag('dd', {}, ...value)]))
    : '';
}

/** The findings on the page, with only the page's own places, and the findings about it. */
async function findingsAt(page: number): Promise<FindingRow[]> {
  const [url] = data.resources[page];
  const lists = new Set<number>();
  await eachPacked('findingPages', (list, index) => index === page && lists.add(list));
  return data.findings.flatMap((finding): FindingRow[] => {
    const [check, novelty, subject, detail, first, places, pageList] = finding;
    if (data.checks[check].outdated) return [];
    if (subject && indexOf(subject) === page) return [finding];
    if (!lists.has(pageList)) return [];
    const own = first.filter((place) => place[PLACE.url] === url);
    if (own.length === 0) own.push([url, null, '']);
    return [[check, novelty, subject, detail, own, places, pageList]];
  });
}

async function linksAt(page: number): Promise<Record<'into' | 'namedBy' | 'out', LinkRow[]>> {
  const [into, namedBy, out] = Array.from({ length: 3 }, () => new Map<number, string>());
  const note = (links: Map<number, string>, index: number, kind: string): unknown =>
    links.get(index)?.includes(kind) || links.set(index, links.has(index) ? `${links.get(index)}, ${kind}` : kind);
  const aliases = new Aliases(data.aliases);
  await eachPacked('links', (from, link) => {
    const to = Math.floor(link / LINK_KINDS.length);
    const [source, kind] = [aliases.originalOf(from), LINK_KINDS[link % LINK_KINDS.length]];
    if (source !== aliases.originalOf(page) && aliases.reachedBy(to).includes(aliases.originalOf(page)))
      note(kind === 'link' || kind === 'asset' ? into : namedBy, source, kind);
    if (from === page) note(out, to, kind);
  });
  const urgency = ([index]: LinkRow): number => ['warn', 'bad'].indexOf(toneOf(data.resources[index][RESOURCE.status]));
  return { into: [...into], namedBy: [...namedBy], out: [...out].sort((a, b) => urgency(b) - urgency(a)) };
}

async function pageView(key: string): Promise<Shown | undefined> {
  const page = indexOf(key) ?? Number.parseInt(key, 10);
  const row = data.resources[page];
  if (!row) return undefined;
  const [url, status, type, size, timeMs, depth] = row;
  const measures = [
    type,
    size !== null && formatBytes(size),
    timeMs !== null && formatDuration(timeMs),
    depth !== null && `depth ${depth}`,
  ];
  const address = addressOf(url);
  const visit = address
    ? [
        ' · ',
        tag('a', { href: address, rel: 'noreferrer', target: '_blank' }, 'Open\u00a0on\u00a0the\u00a0site\u00a0↗'),
      ]
    : [];
  const [findings, { into, namedBy, out }, facts] = await Promise.all([findingsAt(page), linksAt(page), factsAt(page)]);
  return {
    title: readable(url),
    content: [
      quietLine(pill(status), ` ${measures.filter(Boolean).join(' · ')}`, ...visit),
      factList(row, facts),
      findings.length > 0 ? part('its-findings', 'Findings', findings, FINDING_COLUMNS, '') : '',
      data.hasAllLinks
        ? ''
        : tag(
            'p',
            { class: 'notice warn' },
            'The crawl has more links than a report holds, so these lists may lack some. “jspider export links” prints all.',
          ),
      part('links-in', 'Links in', into, LINK_COLUMNS, 'No page of this run links here.'),
      namedBy.length > 0 ? part('named-by', 'Redirects and sitemaps', namedBy, LINK_COLUMNS, '') : '',
      part('links-out', 'Links out', out, LINK_COLUMNS, 'It has no links, or was not read for links.'),
    ],
  };
}

export const VIEWS: Record<View, (key: string) => Promise<Shown | undefined>> = {
  check: checkView,
  finding: findingView,
  page: pageView,
};

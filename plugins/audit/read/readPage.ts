import { hash } from 'node:crypto';
import type { SitemapEntry } from '../../../src/index.js';
import { mainText, type Page } from '../../../src/index.js';
import { describePage } from '../../checking/describePage.js';
import { splitFragment } from '../../checking/faults.js';
import { followEach, followUnignored } from '../../checking/follow.js';
import { leadsWithin } from '../../checking/fragments.js';
import { ignoredBy } from '../../checking/ignore.js';
import { type FoundLink, foundLink } from '../../checking/pageRecords.js';
import { shareImagesOf } from '../../checking/shareImages.js';
import { LINKS, LinksByDocument, packLinks } from '../linkRecords.js';
import {
  ALTERNATES,
  FACTS,
  FAULTS,
  type Facts,
  type FaultsRecord,
  type PageFault,
  SKETCHES,
  type SketchRecord,
  TARGETS,
  UNLISTED,
  type Unlisted,
} from '../pageRecords.js';
import type { Config } from '../settings.js';
import { sketchOf } from '../sketch.js';
import { Elements, isHidden, nameOf, tidy } from './elements.js';
import { alternateOf, readIndexing } from './indexing.js';
import { addressFaults, markupFaults } from './markupFaults.js';
import { outlineFaults } from './outlineFaults.js';
import { standInOf } from './standIn.js';

const CLICKED = new Set(['a', 'area', 'frame', 'iframe', 'meta', '']);
/** An unclosed `<title>` holds the whole page. */
const MOST_TEXT_LENGTH = 1000;

const kept = (text: string | undefined): string | undefined => text?.slice(0, MOST_TEXT_LENGTH) || undefined;

/** Canonical and hreflang links have checks of their own, so they are left out. */
function emitLinks(page: Page, anchors: Set<string>, images: FoundLink[], declared: Set<string>): void {
  const [clicks, others] = [new LinksByDocument(page.url), new LinksByDocument(page.url)];
  for (const image of images) others.add(image);
  page.links.forEach((link) => {
    const { document, tag, kind } = link;
    if (leadsWithin(link, page, anchors)) return;
    if (CLICKED.has(tag) && (kind === 'link' || tag.endsWith('frame'))) clicks.add(link);
    else if (kind === 'asset' || !declared.has(document)) others.add(link);
  });
  page.emit(LINKS, packLinks(page.url, clicks, others));
}

function emitFaults(page: Page, faults: PageFault[], url: string = page.url): void {
  if (faults.length > 0) page.emit(FAULTS, { url, faults } satisfies FaultsRecord);
}

function follow(page: Page, images: FoundLink[], facts: Facts | undefined, config: Config): void {
  const isIgnored = ignoredBy(config);
  if (config.ignore.length > 0) followUnignored(page, isIgnored);
  const declared = [...(facts?.canonicals ?? []), ...(facts?.alternates ?? []).map(([, url]) => url)]
    .filter((url) => url !== page.url && !isIgnored(url))
    .map((url) => foundLink(url, 'link'));
  followEach(page, declared, config.external);
  followEach(
    page,
    images.filter(({ url }) => !isIgnored(url)),
    false,
  );
}

function readFacts(page: Page, elements: Elements, faults: PageFault[], config: Config): Facts {
  const text = mainText(page.root, { select: config.select ?? undefined });
  const { words, sketch } = sketchOf(text);
  const headings = elements
    .named('h1')
    .filter((h1) => !isHidden(h1))
    .map(nameOf)
    .filter(Boolean);
  if (headings.length > 1) faults.push(['h1-multiple', `there are ${headings.length} <h1> headings`]);
  const [titleText] = elements.named('title')[0]?.children ?? [];
  const facts: Facts = {
    url: page.url,
    title: kept(tidy(titleText && 'data' in titleText ? titleText.data : '')),
    description: kept(elements.metas('description').find(Boolean)),
    h1: kept(headings[0]),
    ...readIndexing(page, elements, faults),
    words,
  };
  facts.standIn = standInOf(page, elements, facts);
  if (words === 0) return facts;
  page.emit(SKETCHES, { url: page.url, sketch: sketch.toString('base64') } satisfies SketchRecord);
  return { ...facts, content: hash('sha1', text, 'base64').slice(0, 12) };
}

function readStyleSheet(page: Page, config: Config): void {
  emitFaults(page, [...addressFaults(page)]);
  emitLinks(page, new Set(), [], new Set());
  follow(page, [], undefined, config);
}

function readSitemap(page: Page, config: Config): void {
  const entries = page.sitemapEntries;
  const urlOf = (entry: SitemapEntry): string => splitFragment(page.resolve(entry.url) ?? entry.url)[0];
  const unlisted = new Set<string>();
  for (const entry of entries.filter(({ alternates }) => alternates.length > 0)) {
    const url = urlOf(entry);
    const faults: PageFault[] = [];
    const alternates = entry.alternates.flatMap(([hreflang, href]) => alternateOf({ href, hreflang }, page, faults));
    page.emit(ALTERNATES, { url, alternates } satisfies SitemapEntry);
    emitFaults(page, faults, url);
    follow(page, [], { url, alternates, words: 0 }, config);
    for (const [, alternate] of alternates) unlisted.add(alternate);
  }
  if (unlisted.size === 0) return;
  for (const entry of entries) unlisted.delete(urlOf(entry));
  page.emit(UNLISTED, { sitemap: page.url, urls: [...unlisted] } satisfies Unlisted);
}

/** Notes all that the checks need of a page. What takes other pages to judge waits for the end of the crawl. */
export function readPage(page: Page, config: Config): void {
  const isAudited = !page.checkOnly && page.isBaseSite(page.url);
  if (!page.mime.includes('html')) {
    if (page.mime !== 'text/css') readSitemap(page, config);
    else if (isAudited) readStyleSheet(page, config);
    return;
  }
  // First, since the scan for links and anchors also finds the base that resolving needs.
  page.emit(TARGETS, describePage(page));
  const elements = new Elements(page);
  const faults: PageFault[] = [];
  const facts = readFacts(page, elements, faults, config);
  page.emit(FACTS, facts);
  if (!isAudited) return;
  const [images, anchors] = [shareImagesOf(page), new Set(page.anchors)];
  const declared = new Set([...(facts.canonicals ?? []), ...(facts.alternates ?? []).map(([, url]) => url)]);
  for (const [, , target] of faults) if (target) declared.add(target);
  emitFaults(page, [...faults, ...markupFaults(page, elements), ...outlineFaults(page, elements, anchors)]);
  emitLinks(page, anchors, images, declared);
  follow(page, images, facts, config);
}

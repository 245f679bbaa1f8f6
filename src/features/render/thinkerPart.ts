// A thinker's part in a crawl that renders.

import { unescape as percentDecode } from 'node:querystring';
import { crc32 } from 'node:zlib';
import type { Document } from '../../html/links/Document.js';
import { routeOf } from '../../model/url/routes.js';
import { originOf, resolveTarget, type Target, targetOf } from '../../model/url/target.js';
import type { ParseResult } from '../../model/Visit.js';
import type { PageTask } from '../../thinkers/protocol.js';
import type { HtmlPage, ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { kindOf } from './kinds/kindOf.js';
import { ScriptNames } from './kinds/ScriptNames.js';
import { StaticKinds } from './kinds/StaticKinds.js';
import { looksUnfilled } from './looksUnfilled.js';
import { MARK, RENDERING, type Unrendered } from './slots.js';

/** Undefined for a page that needs no browser. */
function unrendered({ task, body, document }: HtmlPage): Unrendered | undefined {
  const rendering = RENDERING.in(task);
  if (!rendering?.when || (rendering.onlyUnfilled && !looksUnfilled(document))) return undefined;
  const { when, staticKinds, sought, named } = rendering;
  const kind = kindOf(document.utf8, task.url, sought, named && new ScriptNames(named));
  if (kind === undefined && when !== 'always') return undefined;
  const turn = kind && when === 'auto' && staticKinds ? new StaticKinds(staticKinds).take(kind) : undefined;
  if (turn !== 'skip')
    return { document: body, encoding: document.encoding, kind: kind ?? 0, isSpotCheck: turn === 'check' };
  rendering.mark = { kind: kind as number, isSkipped: true };
  return undefined;
}

/** Makes a function that gives a link's target if the link is a hash route of the crawled site. */
function routeFinder({ url, base }: PageTask, document: Document): (link: string) => Target | undefined {
  let page: { isDocsify: boolean; anchors: Set<string> } | undefined;
  // Outside docsify, an `id` with a digit may select a product instead of an anchor.
  const isAnchor = (id: string): boolean => {
    page ??= { isDocsify: document.utf8.includes('docsify'), anchors: new Set(document.anchors) };
    return page.isDocsify || !/\d/.test(id) || page.anchors.has(percentDecode(id));
  };
  return (link) => {
    const route = routeOf(link, isAnchor);
    return route && [originOf(url), ...base.sites].includes(originOf(route)) ? targetOf(route) : undefined;
  };
}

/** The hash routes that a page links to, and where its scripts tried to go. */
function scriptedLinks(task: PageTask, document: Document): Target[] {
  const destinations = task.rendered?.destinations.flatMap((href) => resolveTarget(href) ?? []) ?? [];
  if (!document.utf8.includes('#/') && !document.utf8.includes('#!')) return destinations;
  const links = new Set(
    document.details.flatMap(({ url, kind, malformed }) => (kind === 'link' && !malformed ? url : [])),
  );
  const routeAt = routeFinder(task, document);
  return [...destinations, ...[...links].flatMap((link) => routeAt(link) ?? [])];
}

/** Notes the page's kind, and takes size and checksum from the rendered HTML, so that a refresh compares that. */
function noteRendered({ task, body }: HtmlPage, parseResult: ParseResult): void {
  const mark = RENDERING.in(task)?.mark;
  if (mark) MARK.put(parseResult, mark);
  if (!task.rendered) return;
  const signature = parseResult.signature && { ...parseResult.signature, shell: undefined, rendered: true };
  Object.assign(parseResult, { signature, size: body.length, checksum: crc32(body) });
}

export default {
  intercept: unrendered,
  targetFinder: ({ task, document }) => RENDERING.in(task) && routeFinder(task, document),
  moreLinks: ({ task, document }) => RENDERING.in(task) && scriptedLinks(task, document),
  inspect: noteRendered,
} satisfies ThinkerPart;

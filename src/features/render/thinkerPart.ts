// A thinker's part in a crawl that renders.

import { unescape as percentDecode } from 'node:querystring';
import { crc32 } from 'node:zlib';
import type { Document } from '../../html/links/Document.js';
import { hasScript, needOf } from '../../html/shells/shell.js';
import { WARNINGS } from '../../model/RecordBuffer.js';
import { routeOf } from '../../model/url/routes.js';
import { originOf, resolveTarget, type Target, targetOf } from '../../model/url/target.js';
import type { ParseResult } from '../../model/Visit.js';
import type { PageTask } from '../../thinkers/protocol.js';
import type { HtmlPage, ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { RENDERING, type Unrendered } from './slots.js';

/** Undefined for a page that needs no browser. */
function unrendered({ task, body, document }: HtmlPage): Unrendered | undefined {
  const when = RENDERING.in(task)?.when;
  if (!when) return undefined;
  const need = needOf(document.utf8);
  if (!need && when !== 'always' && !(when === 'scripted' && hasScript(document.utf8))) return undefined;
  return {
    document: body,
    encoding: document.encoding,
    isAppShell: need?.isAppShell ?? false,
    template: need?.template ?? 0,
  };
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

/** Adds the browser's warnings, and takes size and checksum from the rendered HTML, so that a refresh compares that. */
function noteRendered({ task, body }: HtmlPage, parseResult: ParseResult): void {
  if (!task.rendered) return;
  const lines = task.rendered.warnings.map((message) => JSON.stringify({ message }));
  if (lines.length > 0) {
    const earlier = parseResult.records.find(([collection]) => collection === WARNINGS);
    if (earlier) earlier[1] = [earlier[1], ...lines].join('\n');
    else parseResult.records.push([WARNINGS, lines.join('\n')]);
  }
  const signature = parseResult.signature && { ...parseResult.signature, shell: undefined, rendered: true };
  Object.assign(parseResult, { signature, size: body.length, checksum: crc32(body) });
}

export default {
  intercept: unrendered,
  targetFinder: ({ task, document }) => RENDERING.in(task) && routeFinder(task, document),
  moreLinks: ({ task, document }) => RENDERING.in(task) && scriptedLinks(task, document),
  inspect: noteRendered,
} satisfies ThinkerPart;

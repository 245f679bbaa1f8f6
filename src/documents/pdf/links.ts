import type { AnnotationRect, ParsedPage } from '@llamaindex/liteparse-wasm';
import type { DocumentLink } from '../../api/documents.js';

export interface LinkArea {
  url: string;
  box: AnnotationRect;
}

/** Whether the middle of `inner` lies in `box`. */
export function holds(box: AnnotationRect, inner: AnnotationRect): boolean {
  const x = inner.x + inner.width / 2;
  const y = inner.y + inner.height / 2;
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

/** The places that lead out of the PDF. */
export function linkAreasOf({ annotations = [] }: ParsedPage, base: string): LinkArea[] {
  return annotations.flatMap(({ uri, rect, quadpointRects }) => {
    if (!uri?.trim() || uri.startsWith('#') || !rect) return [];
    const url = URL.parse(uri, base)?.href ?? uri;
    return (quadpointRects.length > 0 ? quadpointRects : [rect]).map((box) => ({ url, box }));
  });
}

/** A link that runs over several lines counts once. */
export function linksOf({ pageNum, textItems }: ParsedPage, areas: LinkArea[]): DocumentLink[] {
  const words = areas.length > 0 ? textItems.flatMap((item) => item.words ?? [item]) : [];
  const links: DocumentLink[] = [];
  for (const { url, box } of areas) {
    const text = words.flatMap((word) => (holds(box, word) ? word.text : [])).join(' ');
    const last = links.at(-1);
    if (last?.url === url) last.text = `${last.text} ${text}`.trim();
    else links.push({ url, text, page: pageNum });
  }
  return links;
}

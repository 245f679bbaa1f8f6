// A wiki links each page to its source, and a documentation site to its Markdown. Such a text is a view of the page.
import type { Row } from '../../model/rows.js';
import type { UnitOfWork } from '../../store/frontier/UnitOfWork.js';
import { derivationsOf } from './derivations.js';
import { hasCommand, namesView } from './kinds.js';

/** One text that is named as its page may well say something else. */
export const LEAST_SOURCES = 2;

const stemOf = (url: string): string => url.replace(/(?:\/index)?(?:\.(?:html?|md|txt)){0,2}\/?$/, '');

export function isText({ mime, notes }: Row): boolean {
  return notes.copy !== undefined && /^text\/(?:plain|(?:x-)?markdown)$/.test(mime ?? '');
}

/** Those of the rows that are texts, with an address made from that of a page. */
export async function pageSourcesAmong(unit: UnitOfWork, rows: Row[]): Promise<Row[]> {
  const texts = rows.filter(isText);
  const derivations = await derivationsOf(unit, texts);
  return texts.filter(({ url, referrer }, at) => {
    const kind = derivations[at]?.kind ?? '';
    return (kind.includes('?') && (namesView(kind) || hasCommand(kind))) || stemOf(url) === stemOf(referrer ?? '');
  });
}

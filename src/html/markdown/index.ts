import type { AnyNode, Document, Element } from 'domhandler';
import type { MarkdownHeading } from '../../api/page.js';
import { type MainContent, type MainContentOptions, mainContent } from '../content/index.js';
import { resolverOf } from '../select/absoluteUrl.js';
import { Converter } from './Converter.js';
import { escapeHeading, escapeText, escapeUrl } from './escape.js';
import { isHidden, isNavigation } from './furniture.js';
import { collapse } from './Inline.js';
import { leanTreeOf } from './leanTree.js';
import { PageWriter } from './PageWriter.js';
import { quickResolver } from './quickResolver.js';

export interface Markdown {
  markdown: string;
  headings: MarkdownHeading[];
  /** The frames of the page's origin, each of which is written as a link. */
  frames: string[];
}

/** The finder of the main content has judged what is hidden, and where it has guessed, what is navigation. */
function filterFor(content: AnyNode | MainContent): (element: Element) => boolean {
  if (!('omitted' in content)) return (element) => isHidden(element) || isNavigation(element);
  return content.guessed ? () => false : isNavigation;
}

/** Writes a node, or a page's main content, in GitHub's dialect. Links are made absolute as the page's own are. */
export function markdownOf(content: AnyNode | MainContent): Markdown {
  const { elements, omitted, labels } =
    'omitted' in content ? content : { elements: [content], omitted: new Set<AnyNode>(), labels: new Map() };
  const writer = new PageWriter();
  const frames: string[] = [];
  if (elements.length > 0) {
    const converter = new Converter(writer, {
      omitted,
      leavesOut: filterFor(content),
      resolve: quickResolver(resolverOf(elements[0])),
      labels,
      shapes: new Map(),
      frames,
    });
    for (const element of elements) converter.convert(element);
  }
  return { markdown: writer.markdown, headings: writer.headings, frames };
}

export type PageMarkdown = Markdown & Pick<MainContent, 'author' | 'date' | 'guessed' | 'words'>;

/** As `markdownOf(mainContent(root, options))`, and several times as fast on a tree of which nothing has been read. */
export function pageMarkdown(root: Document, options: MainContentOptions = {}): PageMarkdown {
  const content = mainContent(options.select ? root : leanTreeOf(root), options);
  const { author, date, guessed, words } = content;
  return { ...markdownOf(content), author, date, guessed, words };
}

/** A text as one line of Markdown that shows just that text. With `url`, it is a link. */
export function markdownText(text: string, url?: string): string {
  const line = collapse(text).trim();
  if (url !== undefined) return `[${escapeText(line, { inLink: true })}](${escapeUrl(url)})`;
  return escapeHeading(line, { startsLine: true });
}

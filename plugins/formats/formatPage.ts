import type { AnyNode, Element } from 'domhandler';
import { type MainContent, mainContent, markdownOf, type Page, type PageContent, select } from '../../src/index.js';
import { contentFrames } from '../frames/followFrames.js';
import { cleanHtml } from './cleanHtml.js';
import { textOfMarkdown } from './fromMarkdown.js';
import type { FormatsConfig } from './settings.js';

const MOST_META_NAMES = 200;

function contentOf({ root }: Page, config: FormatsConfig): MainContent {
  const query = config.select ?? (config.mainContent ? undefined : 'body');
  const found = mainContent(root, { select: query });
  const unwanted = new Set<AnyNode>(config.omit === null ? [] : select(root, config.omit));
  const isWanted = (node: AnyNode | null): boolean => node === null || (!unwanted.has(node) && isWanted(node.parent));
  const elements: readonly Element[] = query !== undefined && found.guessed ? [] : found.elements.filter(isWanted);
  // What counts as guessed keeps its navigation.
  return { ...found, elements, omitted: new Set([...found.omitted, ...unwanted]), guessed: true };
}

function metaOf(page: Page): PageContent['meta'] {
  const meta = new Map<string, string[]>();
  for (const { attribs } of select(page.root, 'meta[content]')) {
    const name = attribs.name ?? attribs.property ?? attribs.itemprop;
    if (name && !meta.has(name) && meta.size < MOST_META_NAMES) meta.set(name, []);
    meta.get(name)?.push(attribs.content);
  }
  const icon = select(page.root, 'link[href][rel*=icon]')[0];
  const favicon = icon && page.resolve(icon.attribs.href);
  if (favicon) meta.set('favicon', [favicon]);
  return Object.fromEntries(Array.from(meta, ([name, values]) => [name, values.length > 1 ? values : values[0]]));
}

function urlsOf(page: Page, tags: RegExp): string[] {
  const found = page.links.filter(
    ({ tag, malformed, url }) => tags.test(tag) && !malformed && !url.startsWith('javascript:'),
  );
  return [...new Set(found.map(({ url }) => url))];
}

export async function formatPage(page: Page, config: FormatsConfig): Promise<object> {
  const wants = (format: FormatsConfig['make'][number]): true | undefined => config.make.includes(format) || undefined;
  const isOwnChoice = !config.mainContent || config.select !== null || config.omit !== null;
  const content = isOwnChoice || wants('text') || wants('html') ? contentOf(page, config) : undefined;
  const markdown = content && (isOwnChoice || wants('text')) ? markdownOf(content).markdown : '';
  const frames = contentFrames(page);
  return {
    meta: metaOf(page),
    markdown: isOwnChoice ? markdown : undefined,
    text: wants('text') && (await textOfMarkdown(markdown)),
    html: wants('html') && content && cleanHtml(content, page.resolve),
    rawHtml: wants('rawHtml') && page.text,
    links: wants('links') && urlsOf(page, /^(a|area)$/),
    images: wants('images') && urlsOf(page, /^img$/),
    frames: frames.length > 0 ? frames : undefined,
  };
}

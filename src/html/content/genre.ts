import type { Element } from 'domhandler';
import { isElement } from '../select/tree.js';
import type { Outline } from './Outline.js';

/**
 * What sort of page the markup declares. A manual keeps its lists of links and all its sections, and a thread its
 * comments.
 * `other` is for products, listings, home pages, and pages that say nothing.
 */
export type Genre = 'manual' | 'thread' | 'article' | 'other';

const MANUAL_GENERATOR =
  /doc(?:s|utils|book|usaurus|fx)|(?:java|rust|type|js|pan|r)doc|doxygen|sphinx|asciidoc|antora|wiki|v(?:ite|ue)press|(?:git|md)book|starlight|texinfo|makeinfo/i;
const THREAD_TYPE = /\b(?:DiscussionForumPosting|QAPage)\b/;
const THREAD_ADDRESS = /\b(?:forums?|threads?|viewtopic|showthread|discussions?)[/.]/;
const THREAD_LINK = /\b(?:viewtopic|showthread|newreply)\.php/;
const ARTICLE_TYPE = /(?:Article|BlogPosting)"|^article$/m;
/** Generated manuals link by relative paths, so that they can be read from any folder. */
const RELATIVE_PATH = /^(?:#\/|\.\.\/|[\w.-][\w./-]{0,200}\.html?(?:#|$))/;

interface Declarations {
  generators: string;
  types: string;
  addresses: string;
}

function declarationsOf({ unread, boxes }: Outline): Declarations {
  const found: Declarations = { generators: '', types: '', addresses: '' };
  const read = ({ name, attribs, children: [content] }: Element): void => {
    if (name === 'script' && attribs.type === 'application/ld+json' && content?.type === 'text') {
      found.types += `${content.data}\n`;
    }
    if (name === 'link' && attribs.rel === 'canonical') found.addresses += `${attribs.href}\n`;
    if (name !== 'meta') return;
    if (attribs.name?.toLowerCase() === 'generator') found.generators += `${attribs.content}\n`;
    if (attribs.property === 'og:type') found.types += `${attribs.content}\n`;
    if (attribs.property === 'og:url') found.addresses += `${attribs.content}\n`;
  };
  for (const element of unread) {
    if (element.name === 'head') element.children.filter(isElement).forEach(read);
    else if (element.name === 'script') read(element);
  }
  for (const { element, inCode } of boxes) {
    if (!inCode && element.attribs.itemtype) found.types += `${element.attribs.itemtype}"\n`;
  }
  return found;
}

export function genreOf(outline: Outline): Genre {
  const { generators, types, addresses } = declarationsOf(outline);
  if (MANUAL_GENERATOR.test(generators)) return 'manual';
  if (THREAD_TYPE.test(types) || THREAD_ADDRESS.test(addresses)) return 'thread';
  if (ARTICLE_TYPE.test(types)) return 'article';
  const { boxes } = outline;
  if (boxes.filter(({ href }) => href?.includes('.php') && THREAD_LINK.test(href)).length >= 3) return 'thread';
  const relative = boxes.filter(({ href }) => href !== undefined && RELATIVE_PATH.test(href)).length;
  const isManual = relative > (boxes[0].links - boxes[0].jumps) / 2 || boxes.some(({ name }) => name === 'pre');
  return isManual ? 'manual' : 'other';
}

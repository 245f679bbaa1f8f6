import { codeText } from '../prose/text.js';
import { endOf, find, findAll, readBlocks, splitSignature } from './blocks.js';
import type { Markup, TypeHead } from './Markup.js';
import { readNotes } from './notes.js';

const DESCRIPTION = /<div class="description">/g;
// Up to 8, the notice of deprecation lies between the rule and the signature. Its prose may have a `pre` of its own.
const SIGNATURE = /<hr>\s*(?:(<div class="block">.*?<\/div>)?\s*<br>\s*)?<pre>/gs;
const DESCRIPTION_END = /<\/li>\s*<\/ul>\s*<\/div>\s*<div class="(?:summary|details)">/g;
const SUBTITLE = /<(?:div|p) class="subTitle">(?:<span class="(\w+)LabelInType">[^<]*<\/span>)?(.*?)<\/(?:div|p)>/g;
const ANCHOR = '<a (?:name|id)="([^"]*)">\\s*(?:<!-- *-->\\s*)?</a>';
const MEMBER = new RegExp(
  `${ANCHOR}(?:${ANCHOR})?\\s*<ul class="blockList(?:Last)?">\\s*<li class="blockList">\\s*<h4>[^<]*</h4>\\s*<pre[^<>]*>`,
  'g',
);

/** Javadoc 7 to 11: nested lists. */
export const lists: Markup = {
  type(html: string): TypeHead | undefined {
    const description = find(DESCRIPTION, html, 0);
    const signature = description && find(SIGNATURE, html, description.index);
    if (!description || !signature) return undefined;
    const end = find(DESCRIPTION_END, html, signature.index)?.index ?? html.length;
    const found = readBlocks(...splitSignature(html.slice(endOf(signature), end), '</pre>'));
    const subtitles = findAll(SUBTITLE, html.slice(0, description.index), 0);
    const module = subtitles.find(([, label]) => label === 'module');
    const packageLine = subtitles.findLast(([, label]) => label !== 'module');
    found.deprecation ??= readBlocks('', signature[1] ?? '').deprecation;
    found.notes.push(...readNotes(html.slice(description.index, signature.index)));
    return {
      entry: found,
      module: module ? codeText(module[2]).trim() : null,
      package: codeText(packageLine?.[2] ?? '').trim(),
      end,
    };
  },

  memberStarts: (html, from) => findAll(MEMBER, html, from),

  anchors: ([, first, second]) => (second ? [second, first] : [first]),

  member: (html) => readBlocks(...splitSignature(html, '</pre>')),
};

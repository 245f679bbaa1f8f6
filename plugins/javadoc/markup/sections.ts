import { decode } from '../prose/text.js';
import { endOf, find, findAll, readBlocks, splitSignature } from './blocks.js';
import type { Entry, Markup, TypeHead } from './Markup.js';
import { readNotes } from './notes.js';

const DECLARATION = /<meta name="description" content="declaration: (?:module: ([^,"]*), )?(?:package: ([^,"]*), )?/;
const DESCRIPTION = /<section class="(?:class-)?description"/g;
const SIGNATURE = /(?:<div class="horizontal-scroll">\s*)?<div class="type-signature">/g;
// Only where there is no other: the notes on type parameters and components come first, and may have a `pre`.
const PLAIN_SIGNATURE = /<hr>\s*<pre>/g;
const SUMMARY = /<\/section>\s*<section class="summary"/g;
const MEMBER =
  /<li(?: class="[\w-]+")?>\s*<section class="detail" id="([^"]*)">\s*<h3(?: id="([^"]*)")?>.*?<\/h3>\s*(?:<div class="horizontal-scroll">\s*)?<div class="member-signature">/g;

/** In 25, one more `div` lies around the signature and all that follows it. */
function entry(html: string, endTag: string, wrapped: boolean): Entry {
  return readBlocks(...splitSignature(wrapped ? html.slice(0, html.lastIndexOf('</div>')) : html, endTag));
}

const isWrapped = (opening: string): boolean => opening.includes('"horizontal-scroll"');

/** Javadoc 17 and later: a `section` for each declaration. */
export const sections: Markup = {
  type(html: string): TypeHead | undefined {
    const description = find(DESCRIPTION, html, 0);
    if (!description) return undefined;
    const signature = find(SIGNATURE, html, description.index) ?? find(PLAIN_SIGNATURE, html, description.index);
    if (!signature) return undefined;
    const end = find(SUMMARY, html, signature.index)?.index ?? html.length;
    const found = entry(
      html.slice(endOf(signature), end),
      signature[0].endsWith('<pre>') ? '</pre>' : '</div>',
      isWrapped(signature[0]),
    );
    found.notes.push(...readNotes(html.slice(description.index, signature.index)));
    const [, module, packageName] = DECLARATION.exec(html) ?? [];
    return { entry: found, module: module ? decode(module) : null, package: decode(packageName ?? ''), end };
  },

  memberStarts(html: string, from: number): RegExpExecArray[] {
    const details = html.indexOf('<section class="details"', from);
    return details < 0 ? [] : findAll(MEMBER, html, details);
  },

  anchors: ([, anchor, erased]) => (erased ? [anchor, erased] : [anchor]),

  member: (html, [opening]) => entry(html, '</div>', isWrapped(opening)),
};

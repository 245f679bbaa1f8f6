import { markdownOf } from 'jspider';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { parseHtml } from '../../../build/src/html/tree/parseHtml.js';

export const treeOf = (html) => parseHtml(Buffer.from(`<!doctype html><base href="http://site.test/dir/page">${html}`));

export const convert = (html) => markdownOf(treeOf(html));

/** As a renderer that trusts its input would. */
export const render = (markdown) =>
  micromark(markdown, {
    allowDangerousHtml: true,
    allowDangerousProtocol: true,
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  });

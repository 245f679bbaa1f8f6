import { unescape as percentDecode } from 'node:querystring';
import type { Page } from '../../../src/index.js';
import { endOf, find } from '../markup/blocks.js';
import { decode } from '../prose/text.js';

// Names with a hyphen are javadoc's own, since no Java name has one.
const TYPE_LINK =
  /<a href="((?:[^"#?:]*\/)?[^"#?:/-]+\.html)"(?: class="[\w-]+")? title="([^"]*)"(?! class="external)/gi;
const TYPE_TITLE = /^(?:class(?! or )|interface|enum|annotation|record)\b|^[\w-]+ in \S+$|[内中]/;
const GUIDE_LINK = /<(?:a href|frame src)="((?:[^"#?:]*\/)?(?:package|module|overview)-summary\.html)"/gi;
const SUMMARY = /(?:id|name|NAME)="(nested.class|field|enum.constant|constructor|method)[._-]summary"/g;
const NO_DECLARATIONS = /(?:^|\/)(?:class-use|src-html|doc-files)\//;

function under(root: string, page: Page, hrefs: string[]): string[] {
  return [...new Set(hrefs)]
    .flatMap((href) => page.resolve(decode(href)) ?? [])
    .filter((url) => url.startsWith(root) && !NO_DECLARATIONS.test(url.slice(root.length)));
}

/** The type pages under `root` that the page links to. */
export function typeLinks(page: Page, root: string, html: string = page.text): string[] {
  const hrefs: string[] = [];
  for (const [, href, title] of html.matchAll(TYPE_LINK)) if (TYPE_TITLE.test(title)) hrefs.push(href);
  return under(root, page, hrefs);
}

/** The pages of the types nested in the one called `name`. Javadoc's lists of all classes leave out the inner ones. */
export function nestedLinks(page: Page, name: string): string[] {
  const first = find(SUMMARY, page.text, 0);
  if (!first?.[1].startsWith('nested')) return [];
  const summary = page.text.slice(first.index, find(SUMMARY, page.text, endOf(first))?.index);
  const folder = page.url.slice(0, page.url.lastIndexOf('/') + 1);
  return typeLinks(page, folder, summary).filter((url) => {
    const file = percentDecode(url.slice(folder.length));
    return file.startsWith(`${name}.`) && file !== `${name}.html`;
  });
}

const linksLike = (pattern: RegExp, page: Page, root: string): string[] =>
  under(
    root,
    page,
    Array.from(page.text.matchAll(pattern), ([, href]) => href),
  );

/** The pages of packages and modules, and the overview, that the page links to. */
export const guideLinks = (page: Page, root: string): string[] => linksLike(GUIDE_LINK, page, root);

/** The other pages of an index that is split by letter. */
export const letterLinks = (page: Page, root: string): string[] =>
  linksLike(/<a href="([^"#?]*index-\d+\.html)"/gi, page, root);

/** The package pages that a `package-list` or an `element-list` names. */
export function listedPackages(page: Page, root: string): string[] {
  const hrefs: string[] = [];
  let module = '';
  for (const line of page.text.split(/[\r\n]+/).map((text) => text.trim())) {
    if (line.startsWith('module:')) module = `${line.slice('module:'.length)}/`;
    else if (/^[\p{ID_Continue}$.]+$/u.test(line))
      hrefs.push(`${module}${line.replaceAll('.', '/')}/package-summary.html`);
    else if (/^unnamed package$/i.test(line)) hrefs.push('package-summary.html');
  }
  return under(root, page, hrefs);
}

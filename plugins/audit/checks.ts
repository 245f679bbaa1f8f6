import type { BaselineKinds } from '../checking/baseline.js';

/** The worst first. */
export const SEVERITIES = ['error', 'warning', 'notice'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** Each check with its severity and what to do about it, in the order in which to mend them. */
const TABLE = {
  'link-broken': ['error', 'Correct or remove the links, or redirect the address to where the page now is.'],
  'redirect-loop': ['error', 'Change the redirect rules so that they end at a page.'],
  'title-missing': ['error', 'Give the page a <title> that says what it is about.'],
  'canonical-broken': ['error', 'Point the canonical at the http(s) address of an indexable page that answers 200.'],
  'canonical-conflict': ['error', 'Keep one canonical, in the page or in its Link header.'],
  'sitemap-unindexable': ['error', 'List only canonical, indexable addresses that answer 200.'],
  'hreflang-no-return': ['error', 'Add an hreflang link on the other page that points back at this one.'],
  'hreflang-invalid': ['error', 'Use a code such as de, en-GB or x-default, and the address of an indexable page.'],
  'mixed-content': ['error', 'Use https: browsers block or flag http on an https page.'],
  'link-to-localhost': ['error', "Use the public address: this one is the visitor's own machine."],
  'jsonld-invalid': ['error', 'Write the block with a JSON encoder: search engines drop one that does not parse.'],
  'redirect-chain': ['warning', 'Redirect straight to the last address.'],
  'link-to-redirect': ['warning', 'Link to the last address.'],
  'title-duplicate': ['warning', 'Give each page a title of its own, or name one of them as the canonical.'],
  'description-duplicate': ['warning', 'Give each page a description of its own.'],
  'description-missing': ['warning', 'Add <meta name="description"> with a sentence or two about the page.'],
  'content-duplicate': ['warning', 'Keep one address, and redirect the others to it or name it as their canonical.'],
  'content-near-duplicate': ['warning', 'Merge the pages, make them differ, or name one as the canonical.'],
  orphan: ['warning', 'Link to it from another page, or take it out of the sitemap.'],
  'sitemap-missing': ['warning', 'Add the page to the sitemap, or mark it noindex.'],
  'h1-missing': ['warning', 'Make the main heading an <h1>.'],
  'image-no-alt': ['warning', 'Describe the image in its alt attribute, or write alt="" if it is decoration.'],
  'lang-missing': ['warning', 'Name the language, as in <html lang="en">.'],
  'viewport-missing': ['warning', 'Add <meta name="viewport" content="width=device-width, initial-scale=1">.'],
  'link-no-text': ['warning', 'Give the link a text or an aria-label, or its image an alt text.'],
  'soft-404': ['warning', 'Answer 404 or 410 for a page that does not exist, and correct the links to it.'],
  'needs-javascript': ['warning', 'Send the content in the HTML. To audit what the scripts build, add --render.'],
  noindex: ['notice', 'If the page should be found by search engines, remove the noindex.'],
  'h1-multiple': ['notice', 'Keep one <h1>, and make the others <h2>.'],
  'title-length': ['notice', 'Reword the title: search results cut a long one, and a short one says little.'],
  'description-length': ['notice', 'Reword the description: search results cut a long one, and replace a short one.'],
  'content-thin': ['notice', 'Add to the page, merge it with another, or mark it noindex.'],
  depth: ['notice', 'Link to the page from one that is nearer the start.'],
  'image-heavy': ['notice', 'Scale or compress the image, or save it as WebP or AVIF.'],
  slow: ['notice', 'Cache the page, or find what the server waits for. --threads 1 times each page alone.'],
} as const satisfies Record<string, readonly [Severity, string]>;

export type Check = keyof typeof TABLE;

export const CHECKS = Object.keys(TABLE) as Check[];

export const severityOf = (check: Check): Severity => TABLE[check][0];

export const adviceOf = (check: Check): string => TABLE[check][1];

export const BASELINE_KINDS: BaselineKinds = {
  field: 'check',
  names: CHECKS,
  expected: 'the name of a check and a URL, as in the audit-baseline.txt of a run',
};

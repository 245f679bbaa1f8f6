import type { BaselineKinds } from '../checking/baseline.js';

/** The worst first. */
export const SEVERITIES = ['error', 'warning', 'notice'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** Each check with its severity, its title and what to do about it, in the order in which to mend them. */
const TABLE = {
  'link-broken': [
    'error',
    'Broken links',
    'Correct or remove the links, or redirect the address to where the page now is.',
  ],
  'redirect-loop': ['error', 'Redirect loops', 'Change the redirect rules so that they end at a page.'],
  'title-missing': ['error', 'Missing titles', 'Give the page a <title> that says what it is about.'],
  'canonical-broken': [
    'error',
    'Broken canonicals',
    'In the head, point the canonical at the http(s) address of an indexable page that answers 200.',
  ],
  'canonical-conflict': ['error', 'Conflicting canonicals', 'Keep one canonical, in the page or in its Link header.'],
  'sitemap-unindexable': ['error', 'Bad sitemap entries', 'List only canonical, indexable addresses that answer 200.'],
  'hreflang-no-return': [
    'error',
    'One-way hreflang',
    'Add an hreflang link on the other page that points back at this one.',
  ],
  'hreflang-invalid': [
    'error',
    'Invalid hreflang',
    'In the head, name each version and the page itself: a code such as de, en-GB or x-default, and the full address of an indexable page.',
  ],
  'mixed-content': ['error', 'Mixed content', 'Use https: browsers block or flag http on an https page.'],
  'link-to-localhost': [
    'error',
    'Links to localhost',
    "Use the public address: this one is the visitor's own machine.",
  ],
  'jsonld-invalid': [
    'error',
    'Invalid JSON-LD',
    'Write the block with a JSON encoder: search engines drop one that does not parse.',
  ],
  'script-error': [
    'warning',
    'Script errors',
    "Open the page with the browser's console, which shows the script and the line.",
  ],
  'jsonld-incomplete': [
    'warning',
    'Incomplete JSON-LD',
    'Add the field: search engines show no rich result without it.',
  ],
  'redirect-chain': ['warning', 'Redirect chains', 'Redirect straight to the last address.'],
  'link-to-redirect': ['warning', 'Links to redirects', 'Link to the last address.'],
  'title-duplicate': [
    'warning',
    'Duplicate titles',
    'Give each page a title of its own, or name one of them as the canonical.',
  ],
  'description-duplicate': ['warning', 'Duplicate descriptions', 'Give each page a description of its own.'],
  'description-missing': [
    'warning',
    'Missing descriptions',
    'Add <meta name="description"> with a sentence or two about the page.',
  ],
  'content-duplicate': [
    'warning',
    'Duplicate content',
    'Keep one address, and redirect the others to it or name it as their canonical.',
  ],
  'content-near-duplicate': [
    'warning',
    'Near-duplicate content',
    'Merge the pages, make them differ, or name one as the canonical.',
  ],
  orphan: ['warning', 'Orphan pages', 'Link to it from another page, or take it out of the sitemap.'],
  'sitemap-missing': ['warning', 'Not in a sitemap', 'Add the page to the sitemap, or mark it noindex.'],
  'h1-missing': ['warning', 'Missing h1', 'Make the main heading an <h1>.'],
  'image-no-alt': [
    'warning',
    'Images without alt',
    'Describe the image in its alt attribute, or write alt="" if it is decoration.',
  ],
  'lang-missing': ['warning', 'Missing language', 'Name the language, as in <html lang="en">.'],
  'viewport-missing': [
    'warning',
    'Missing viewport',
    'Add <meta name="viewport" content="width=device-width, initial-scale=1">.',
  ],
  'link-no-text': ['warning', 'Links without text', 'Give the link a text or an aria-label, or its image an alt text.'],
  'id-duplicate': [
    'warning',
    'Duplicate ids',
    'Give each element an id of its own: links, labels and scripts find only the first.',
  ],
  'soft-404': [
    'warning',
    'Soft 404s',
    'Answer 404 or 410 for a page that does not exist, and correct the links to it.',
  ],
  'needs-javascript': [
    'warning',
    'Needs JavaScript',
    'Send the content in the HTML. To audit what the scripts build, add --render.',
  ],
  noindex: ['notice', 'Marked noindex', 'If the page should be found by search engines, remove the noindex.'],
  'h1-multiple': ['notice', 'More than one h1', 'Keep one <h1>, and make the others <h2>.'],
  'heading-skipped': ['notice', 'Skipped heading levels', 'Go down one level at a time, and set the size with CSS.'],
  'link-vague-text': [
    'notice',
    'Vague link texts',
    'Say in the link where it leads: screen readers and search engines read it alone.',
  ],
  'title-length': [
    'notice',
    'Short or long titles',
    'Reword the title: search results cut a long one, and a short one says little.',
  ],
  'description-length': [
    'notice',
    'Short or long descriptions',
    'Reword the description: search results cut a long one, and replace a short one.',
  ],
  'content-thin': ['notice', 'Thin content', 'Add to the page, merge it with another, or mark it noindex.'],
  depth: ['notice', 'Deep pages', 'Link to the page from one that is nearer the start.'],
  'image-heavy': ['notice', 'Heavy images', 'Scale or compress the image, or save it as WebP or AVIF.'],
  slow: [
    'notice',
    'Slow pages',
    'Cache the page, or find what the server waits for. --threads 1 times each page alone.',
  ],
} as const satisfies Record<string, readonly [Severity, title: string, advice: string]>;

export type Check = keyof typeof TABLE;

export const CHECKS = Object.keys(TABLE) as Check[];

export const severityOf = (check: Check): Severity => TABLE[check][0];

export const titleOf = (check: Check): string => TABLE[check][1];

export const adviceOf = (check: Check): string => TABLE[check][2];

export const BASELINE_KINDS: BaselineKinds = {
  field: 'check',
  names: CHECKS,
  expected: 'the name of a check and a URL, as in the audit-baseline.txt of a run',
};

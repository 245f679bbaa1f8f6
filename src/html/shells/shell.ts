import { crc32 } from 'node:zlib';
import { type Hole, outlineOf, type StaticOutline } from './outline.js';

/** Why a page may need a browser. */
export interface Need {
  /**
   * Whether the page shows next to nothing without a browser. If not, it has content, and a hole that a script may
   * fill.
   */
  isAppShell: boolean;
  /** A hash that is equal for pages with the same scripts and holes. */
  template: number;
}

const MOST_SHELL_LINKS = 12;
const MOST_SHELL_BYTES = 4 << 20;
/** In characters: a heading and a line; and a short introduction. */
const NEXT_TO_NO_PROSE = 80;
const LITTLE_PROSE = 400;

/** Where frameworks mount an application. */
const MOUNT_ID =
  /^(_*(app|root|next|nuxt|gatsby|svelte|elm)|(react|vue|ember|q|app|main)[-_]?(app|root)|application)$/i;
const MOUNT_TAG = /^main$|-(root|app|outlet|view)$/;
const CONTENT_NAME =
  /(^|[\s_-])(content|main|view|results|list|listing|products|items|posts|articles|feed|grid)($|\s)/i;
/** Names of containers that are empty on a finished page too. */
const WIDGET_NAME =
  /search|modal|dialog|overlay|backdrop|toast|tooltip|cookie|consent|banner|clear|spacer|menu|toc|\bads?\b/i;
const LOADS_OR_WRITES = /\bfetch\(|XMLHttpRequest|\.(ajax|getJSON|load|html|append|appendChild)\(|(inner|Adjacent)HTML/;
const WRITES_CONTENT = /document\.write(ln)?\((?!\s{0,9}(unescape|new Date|["']<scr))/;
const ONLY_COUNTS_VISITS = /googletagmanager|analytics|gtag|plausible|matomo|piwik|cloudflareinsights/i;
const MOST_HOLES = 50;

function isMount({ tag, id }: Hole): boolean {
  return MOUNT_ID.test(id) || MOUNT_TAG.test(tag);
}

function isWidget({ tag, id, classes }: Hole): boolean {
  return WIDGET_NAME.test(`${tag} ${id} ${classes}`);
}

function hasCode({ scriptUrls, inlineCode }: StaticOutline): boolean {
  if (scriptUrls.some((url) => !ONLY_COUNTS_VISITS.test(url))) return true;
  return inlineCode.trim() !== '' && (!ONLY_COUNTS_VISITS.test(inlineCode) || LOADS_OR_WRITES.test(inlineCode));
}

function isEmpty({ text, prose, links, hasOtherContent, holes }: StaticOutline): boolean {
  if (holes.some(isMount)) return prose <= NEXT_TO_NO_PROSE && links <= MOST_SHELL_LINKS;
  if (links > 0 || hasOtherContent) return false;
  return text === 0 || (text <= NEXT_TO_NO_PROSE && holes.some((hole) => hole.id !== '' && !isWidget(hole)));
}

function mayBeFilled(hole: Hole, { prose, inlineCode }: StaticOutline): boolean {
  const { tag, id, classes } = hole;
  if (isMount(hole)) return true;
  if (isWidget(hole)) return false;
  if (tag === 'tbody' || CONTENT_NAME.test(id)) return true;
  if (prose <= LITTLE_PROSE && (id !== '' || CONTENT_NAME.test(classes))) return true;
  const isNamed = id !== '' && [`'${id}'`, `"${id}"`, `#${id}`].some((name) => inlineCode.includes(name));
  return isNamed && LOADS_OR_WRITES.test(inlineCode);
}

export function hasScript(body: Buffer): boolean {
  return body.includes('<script') || body.includes('<SCRIPT');
}

/** Runs for every page, so it rules out nearly all at their first links. */
export function isAppShell(body: Buffer): boolean {
  let at = body.indexOf('<a ');
  for (let count = 0; at >= 0 && count < MOST_SHELL_LINKS; count++) at = body.indexOf('<a ', at + 1);
  if (at >= 0 || body.length > MOST_SHELL_BYTES || !hasScript(body)) return false;
  const outline = outlineOf(body);
  return hasCode(outline) && isEmpty(outline);
}

/** For `site.render=auto`. Undefined for a page that is whole as it stands. */
export function needOf(body: Buffer): Need | undefined {
  if (!hasScript(body)) return undefined;
  const outline = outlineOf(body, LITTLE_PROSE);
  if (!hasCode(outline)) return undefined;
  const holes = outline.holes.slice(0, MOST_HOLES).filter((hole) => mayBeFilled(hole, outline));
  const writes = outline.prose <= LITTLE_PROSE && WRITES_CONTENT.test(outline.inlineCode);
  const isAppShell = isEmpty(outline);
  if (!isAppShell && !writes && holes.length === 0) return undefined;
  const scripts = outline.scriptUrls.map((url) => url.slice(url.lastIndexOf('/') + 1).split('?')[0]);
  const parts = JSON.stringify([scripts, holes, LOADS_OR_WRITES.test(outline.inlineCode), writes]);
  return { isAppShell, template: crc32(parts.replace(/\d+/g, '')) };
}

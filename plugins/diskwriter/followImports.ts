import type { Page } from '../../src/index.js';
import { SCRIPT_TYPES } from './extensions.js';
import { type Import, importsOfPage, importsOfScript, MAY_HOLD_MODULES } from './imports.js';
import { tagsIn } from './tags.js';
import { Units } from './Units.js';

function importsOf({ body, encoding, mime }: Page): Import[] {
  const units = new Units(body, encoding);
  if (SCRIPT_TYPES.includes(mime)) return importsOfScript(units);
  const html = units.text();
  return MAY_HOLD_MODULES.test(html) ? importsOfPage(html, tagsIn(html), units) : [];
}

/** The engine finds what HTML and CSS name. This adds what scripts import. */
export function followImports(page: Page): void {
  for (const { specifier } of importsOf(page)) page.follow(specifier, { kind: 'asset' });
}

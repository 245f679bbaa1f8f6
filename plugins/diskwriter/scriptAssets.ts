import type { Page } from '../../src/index.js';
import { followEmbeddedAssets } from './embedded.js';
import { SCRIPT_TYPES } from './extensions.js';
import { type Import, importsOfPage, importsOfScript, MAY_HOLD_MODULES } from './imports.js';
import { tagsIn } from './tags.js';
import { Units } from './Units.js';

/** A relative path that ends a string, as where Sphinx turns `minus.png` into `${folder}plus.png`. */
const FILE_NAME = /(?<=["'`}])(?:\.\.?\/){0,9}\w[\w./@-]{0,200}\.(?:png|gif|jpe?g|svg|webp|avif|json)(?=["'`])/g;
const MOST_GUESSES = 20;
/** Loose, but quick, and only guesses rest on it. */
const SCRIPT_ELEMENT = /<script\b([^<>]*)>(.*?)(?:<\/script|$)/gis;

interface Needs {
  imports: Import[];
  guesses: string[];
}

function guessesIn(code: string): string[] {
  return [...new Set(code.match(FILE_NAME))].slice(0, MOST_GUESSES);
}

function neededByScript(units: Units, guess: boolean): Needs {
  return { imports: importsOfScript(units), guesses: guess ? guessesIn(units.text()) : [] };
}

function neededByPage(html: string, units: Units, guess: boolean): Needs {
  let code = '';
  let hasModules = false;
  for (const [element, attributes, content] of html.matchAll(SCRIPT_ELEMENT)) {
    hasModules ||= MAY_HOLD_MODULES.test(element);
    if (guess && !/json|template/i.test(attributes)) code += content;
  }
  const imports = hasModules ? importsOfPage(html, tagsIn(html), units) : [];
  return { imports, guesses: guessesIn(code) };
}

/** The engine finds what HTML and CSS name. This adds what scripts need, and the assets of embedded markup. */
export function followScriptAssets(page: Page, guess: boolean): void {
  const units = new Units(page.body, page.encoding);
  const html = SCRIPT_TYPES.includes(page.mime) ? undefined : units.text();
  const { imports, guesses } = html === undefined ? neededByScript(units, guess) : neededByPage(html, units, guess);
  if (html !== undefined) followEmbeddedAssets(page, html);
  for (const { specifier } of imports) page.follow(specifier, { kind: 'asset' });
  for (const href of guesses) page.follow(href, { kind: 'asset', probe: true });
}

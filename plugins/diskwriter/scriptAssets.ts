import type { Page, PageTag } from '../../src/index.js';
import { doxygenFiles } from './doxygen.js';
import { followEmbeddedAssets } from './embedded.js';
import { SCRIPT_TYPES } from './extensions.js';
import { type Import, importsOfScript, importsOfTag, scriptType } from './imports.js';
import { followModules } from './modules.js';
import { Units } from './Units.js';

/** A relative path that ends a string, as where Sphinx turns `minus.png` into `${folder}plus.png`. */
const FILE_NAME =
  /(?<=["'`}])(?:\.\.?\/){0,9}\w[\w./@-]{0,200}\.(?:png|gif|jpe?g|svg|webp|avif|json|m?js|css|wasm)(?=["'`])/g;
/** A whole string that is a path from the site's top, as a bundler writes for an asset that a module imports. */
const ROOTED_NAME =
  /(?<=["'`])\/\w[\w./@-]{0,200}\.(?:png|gif|jpe?g|svg|webp|avif|ico|m?js|css|wasm|woff2?|ttf|mp[34]|webm)(?=["'`])/g;
/** A string that is a page's relative path, as in a menu that a script builds. */
const PAGE_NAME = /(?<=["'`])(?:\.\.?\/){0,9}\w[\w./@-]{0,200}\.html?(?=["'`#])/g;
const IMAGE = /\.(png|gif|jpe?g|svg|webp|avif)$/;
const SCRIPT = /\.m?js$/;
/** Of images, and of other files. */
const MOST_GUESSES = 20;
const MOST_GUESSED_PAGES = 200;
const MOST_ROOTED = 1000;
/** The action of a form that leads to a file, such as a static site's search page. */
const PAGE_ACTION = /^[^\s?#]+\.html?(?=#|$)/i;

interface Needs {
  imports: Import[];
  scripts: PageTag[];
  guesses: string[];
  /** Guesses too. */
  pages: string[];
  /** Whether there is a template or a `srcdoc`. */
  embeds?: boolean;
}

function guessesIn(code: string): [images: string[], others: string[]] {
  const names = [...new Set(code.match(FILE_NAME))];
  const those = (areImages: boolean): string[] =>
    names.filter((name) => IMAGE.test(name) === areImages).slice(0, MOST_GUESSES);
  return [those(true), those(false)];
}

/** A script names files from its own folder, or from the top of its site, which it is told at run time. */
function guessesByScript(code: string, { url, baseUrl }: Page): string[] {
  const [images, others] = guessesIn(code);
  const tops = url.startsWith(new URL('/', baseUrl).href) ? [new URL('..', url), baseUrl] : [];
  const fromTops = [...images.filter((name) => name.includes('/')), ...others].flatMap((name) =>
    name.startsWith('.') ? [] : tops.map((top) => new URL(name, top).href),
  );
  // VitePress preloads a page's lean module, and loads the whole one when a link or a search result leads there.
  const whole = url.endsWith('.lean.js') ? [url.replace(/lean\.js$/, 'js')] : [];
  const rooted = [...new Set(code.match(ROOTED_NAME))].slice(0, MOST_ROOTED);
  return [...images, ...others, ...fromTops, ...rooted, ...whole, ...doxygenFiles(url, code)];
}

function neededByScript(page: Page, units: Units, guess: boolean): Needs {
  const code = guess ? units.text() : '';
  const pages = [...new Set(code.match(PAGE_NAME))].slice(0, MOST_GUESSED_PAGES);
  return { imports: importsOfScript(units), scripts: [], guesses: guess ? guessesByScript(code, page) : [], pages };
}

function neededByPage(page: Page, units: Units, guess: boolean): Needs {
  let [code, data] = ['', ''];
  let embeds = false;
  const pages: string[] = [];
  const imports: Import[] = [];
  const scripts: PageTag[] = [];
  for (const tag of page.tags('script', 'form', 'template', 'iframe')) {
    if (tag.name === 'script') {
      scripts.push(tag);
      const type = scriptType(tag);
      if (type.includes('json')) data += tag.content.text;
      else if (!type.includes('template')) code += tag.content.text;
      for (const found of importsOfTag(tag, units)) imports.push(found);
    } else if (tag.name === 'form') {
      const action = PAGE_ACTION.exec(tag.attribute('action')?.text.trim() ?? '')?.[0];
      if (action && guess && !/^post$/i.test(tag.attribute('method')?.text ?? '')) pages.push(action);
    } else embeds ||= tag.name === 'template' || tag.attribute('srcdoc') !== undefined;
  }
  // A block of settings may name a worker's script. Its other names are data.
  const workers = guessesIn(data)[1].filter((name) => SCRIPT.test(name));
  return { imports, scripts, guesses: guess ? [...guessesIn(code).flat(), ...workers] : [], pages, embeds };
}

/** The engine finds what HTML and CSS name. This adds what scripts need, and the assets of embedded markup. */
export function followScriptAssets(page: Page, guess: boolean): void {
  const units = new Units(page.body, page.encoding);
  const needed = SCRIPT_TYPES.includes(page.mime) ? neededByScript : neededByPage;
  const { imports, scripts, guesses, pages, embeds } = needed(page, units, guess);
  if (embeds) followEmbeddedAssets(page);
  followModules(page, imports, scripts);
  for (const href of guesses) page.follow(href, { kind: 'asset', probe: true });
  for (const href of pages) page.follow(href, { probe: true });
}

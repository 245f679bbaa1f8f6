import type { Element } from 'domhandler';
import { isElement } from '../select/tree.js';
import { words } from '../select/visibleText.js';
import { classOf } from './furniture.js';

const NAME = /^[\w+#.-]{1,30}$/;
/** A prefix that says that a language follows. */
const PREFIXED =
  /(?:^|\s)(?:(?:mw-highlight-)?lang(?:uage)?-|highlight-(?:source-|text-)?|highlight hl-|src-|brush:\s?)([\w+#.-]+)/i;
/** Beside one of these classes, the language is a class of its own. */
const HIGHLIGHTERS = words('code file highlight hljs sourceCode syntaxhighlighter prettyprint programlisting rust');
const LANGUAGES =
  words(`bash c clojure cpp csharp css dart diff dockerfile elixir erlang go groovy haskell html html4strict
  html5 ini java javascript js json jsx julia kotlin latex lisp lua makefile markdown matlab nginx objectivec ocaml perl php
  powershell python r ruby rust scala scss sh shell sql swift toml ts tsx typescript xml yaml yml`);
const NO_LANGUAGE = words('auto default nohighlight none plain plaintext text txt undefined');
/** How many of the elements around a block may name its language. */
const WRAPPERS = 3;

function namedBy(element: Element, isBlock: boolean): string | undefined {
  const { attribs } = element;
  const given = attribs['data-language'] ?? attribs['data-lang'] ?? attribs['data-code-language'];
  const prefixed = PREFIXED.exec(classOf(element))?.[1];
  // Around a block, `lang-en` may name the language of the prose.
  const isProse =
    !isBlock && /^[a-z]{2}(?:-|$)/i.test(given ?? prefixed ?? '') && /^(?:body|html|main|article)$/.test(element.name);
  if (isProse) return undefined;
  if ((given ?? prefixed) !== undefined) return given ?? prefixed;
  const classes = classOf(element).split(/\s+/);
  if (isBlock && LANGUAGES.has(attribs.lang)) return attribs.lang;
  if (!isBlock && !classes.some((name) => HIGHLIGHTERS.has(name))) return undefined;
  if (classes[0] === 'sourceCode' && classes.length === 2) return classes[1];
  return classes.find((name) => LANGUAGES.has(name));
}

const HOLDERS = words('code div pre');

/** What the markup calls the language of a block of code; else empty. `outer` is the block, or the table around it. */
export function languageOf(block: Element, outer: Element): string {
  const nested = [block];
  for (let left = WRAPPERS; left > 0; left--) {
    const inner = nested[0].children.findLast((child): child is Element => isElement(child) && HOLDERS.has(child.name));
    if (inner) nested.unshift(inner);
  }
  let name = [...nested, outer].map((element) => namedBy(element, true)).find(Boolean);
  let wrapper = outer.parent;
  for (let left = WRAPPERS; name === undefined && left > 0 && wrapper !== null && isElement(wrapper); left--) {
    name = namedBy(wrapper, false);
    wrapper = wrapper.parent;
  }
  const language = name?.toLowerCase().replace(/^ipython\d?$/, 'python') ?? '';
  return NAME.test(language) && !NO_LANGUAGE.has(language) ? language : '';
}

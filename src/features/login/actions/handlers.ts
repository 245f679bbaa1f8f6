// What a link's attributes, and the page's scripts, say that a click does.
import type { Element } from 'domhandler';
import { isElement } from '../../../html/select/tree.js';
import { phraseOf, wordsOf } from './words.js';

const METHOD_ATTRIBUTE = /(^|[-:])(method|verb)$/;
const REQUEST_ATTRIBUTE = /^(data-)?(hx|ic|up|ajax)-(post|put|patch|delete)(-to|-from)?$|^data-(post|request)$/;
const HANDLER_ATTRIBUTE = /^(on(click|mouse(down|up))|.*(@|:|-)click.*|data-action|_)$/;
const ASKS = /confirm|are_?you_?sure|\bprompt\s*\(|\bswal\b|showNotice\.warn/i;
const CALLS_DIALOG = /confirm\w{0,30}\s{0,5}\(|\bswal(\.fire)?\(/gi;
const SELECTOR =
  /(?:\$|jQuery|querySelector(?:All)?|closest|matches|\.(?:on|delegate|live)\(\s*["'][\w. ]{1,30}["']\s*,|(ClassName|classList\.contains|hasClass)|(ById))\(?\s{0,5}(["'`])([^\n]{1,200}?)\3/g;
const FUNCTION_NAME =
  /function\s{1,5}([\w$]{1,60})|([\w$]{1,60})\s{0,5}[=:]\s{0,5}(?:async\s)?(?:function\b|\([^()]{0,100}\)\s{0,5}=>|\w{1,30}\s{0,5}=>)/g;
/** How far before its dialog a handler is taken to begin. */
const HANDLER_LENGTH = 400;
const MOST_DIALOGS = 50;

export function namesMethod({ attribs }: Element): boolean {
  return Object.entries(attribs).some(
    ([name, value]) =>
      REQUEST_ATTRIBUTE.test(name) ||
      (METHOD_ATTRIBUTE.test(name) && /^(post|put|patch|delete)$/i.test(value.trim())) ||
      (name === 'onclick' && /\.(submit|post)\(|method\W{1,5}(post|put|patch|delete)\b/i.test(value)),
  );
}

/** What a selector asks for: `.name`, `#name` and `[name`. */
function marksIn(compound: string): string[] {
  return compound.match(/[.#[][\w-]+/g) ?? [];
}

function marksOf({ attribs }: Element): string[] {
  const classes = attribs.class?.split(/\s+/).map((name) => `.${name}`) ?? [];
  return [...classes, `#${attribs.id}`, ...Object.keys(attribs).map((name) => `[${name}`)];
}

/** Knows which links ask before they are followed. */
export class Confirmations {
  /** The marks that a link has, or with `isAround` one of its nearest ancestors. */
  readonly #selectors: { marks: string[]; isAround: boolean; inHref: string | undefined }[] = [];
  readonly #functions = new Set<string>();
  #dialogs = 0;

  addScript(source: string): void {
    for (const { index } of source.matchAll(CALLS_DIALOG)) {
      if (++this.#dialogs > MOST_DIALOGS) return;
      const before = source.slice(Math.max(0, index - HANDLER_LENGTH), index);
      const named = [...before.matchAll(FUNCTION_NAME)].at(-1);
      const name = named?.[1] ?? named?.[2];
      if (name) this.#functions.add(name);
      this.#addBinding(before);
      // The function may be bound elsewhere, by its name.
      const use = name ? source.search(new RegExp(`[,=(]\\s{0,5}${name.replaceAll('$', '\\$')}\\s{0,5}[);\\n]`)) : -1;
      if (use >= 0) this.#addBinding(source.slice(Math.max(0, use - HANDLER_LENGTH), use));
    }
  }

  asks(link: Element): boolean {
    for (const [name, value] of Object.entries(link.attribs)) {
      if (name.includes('confirm') && value !== 'false') return true;
      if (/^(class|data-(bs-)?(toggle|target))$/.test(name) && /confirm(?!ed)/i.test(value)) return true;
      if (/^data-(bs-)?target$/.test(name) && phraseOf(wordsOf(value))?.verb === 'change') return true;
      if (!HANDLER_ATTRIBUTE.test(name)) continue;
      if (ASKS.test(value) || value.split(/[^\w$]+/).some((word) => this.#functions.has(word))) return true;
    }
    return this.#selectors.length > 0 && this.#isSelected(link);
  }

  /** Takes the last selector that stands before `click`, and those in the handler, which may narrow it. */
  #addBinding(code: string): void {
    const found = [...code.matchAll(SELECTOR)];
    const at = code.lastIndexOf('click');
    const narrowing = found.findLast(
      ({ 0: call, index }) => index + call.length > at && !/^(\$|jQ|query|ById)/.test(call),
    );
    const binding = narrowing ?? found.findLast(({ index }) => index < at);
    if (!binding) return;
    const [, isClass, isId, , text] = binding;
    for (const selector of (isClass ? `.${text}` : isId ? `#${text}` : text).split(',')) {
      const compounds = selector.trim().split(/[\s>]+/);
      const marks = compounds.map(marksIn).findLast((some) => some.length > 0);
      const inHref = /\[href[*^$]?=["']?([^"'\]]+)/.exec(selector)?.[1];
      const isAround = marksIn(compounds.at(-1) as string).length === 0;
      if (marks) this.#selectors.push({ marks, isAround, inHref });
    }
  }

  #isSelected(link: Element): boolean {
    const chain: string[][] = [];
    for (let node: Element | null = link; node && chain.length < 6; ) {
      chain.push(marksOf(node));
      node = node.parent && isElement(node.parent) ? node.parent : null;
    }
    return this.#selectors.some(({ marks, isAround, inHref }) => {
      if (inHref) return link.attribs.href.includes(inHref);
      return (isAround ? chain.slice(1) : [chain[0]]).some((own) => marks.every((mark) => own.includes(mark)));
    });
  }
}

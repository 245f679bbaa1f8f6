// Of the amounts on a page, the one that is the price of its subject.
import { select } from '../../../src/index.js';
import { rawTextOf } from '../embeddedJson.js';
import { holdsMoney, holdsSign, priceText } from '../price.js';
import { around, type Box, isShort } from './Outline.js';
import type { PageFields } from './pageFields.js';

export const PRICE = /price|preis|prix|precio|prezzo|preco|prijs|cena/;
export const OLD_PRICE =
  /\b(old|was|before|compare|through|rrp|msrp|list|original|previous|discount|shipping|delivery|unit|installments?|monthly)\b|strike|sav(e|ings?)\b|(old|list|was)price|price(old|was)/;
const CURRENT = /\b(our ?price|sale|final|current|now|special|actual|main|new|deal ?price)\b/;
const IN_SCRIPT = /price\w{0,12}["']?\s?[:=]\s?["']?(\d{1,9}(?:\.\d\d?)?)\b/gi;
const MOST_IN_SCRIPTS = 6;
const LEAST_SCORE = 0.2;

/** The first amounts that the page's scripts call a price, as they do for its statistics. */
function pricesInScripts({ outline }: PageFields): Set<number> {
  const prices = new Set<number>();
  for (const script of select(outline.root, 'script:not([src])')) {
    for (const [, amount] of rawTextOf(script).matchAll(IN_SCRIPT)) {
      if (prices.add(Number(amount)).size === MOST_IN_SCRIPTS) return prices;
    }
  }
  return prices;
}

/** The currency's sign may stand just outside the element that holds the number. */
function isBesideSign({ element, next, previous }: Box, textOf: (box: Box) => string): boolean {
  const texts = [element.prev, element.next].map((node) => (node?.type === 'text' ? node.data.trim() : ''));
  const boxes = [previous, next].map((box) => (box && box.text <= 4 ? textOf(box) : ''));
  return [texts[0].slice(-4), texts[1].slice(0, 4), ...boxes].some(holdsSign);
}

function isOld(box: Box, near: Box[]): boolean {
  return near.some(
    ({ tag, hints, element, text }) =>
      /^(del|s|strike)$/.test(tag) ||
      (text < box.text + 20 && OLD_PRICE.test(hints)) ||
      /line-through/.test(element.attribs.style ?? ''),
  );
}

/** Whether the page shows this amount only as a former price. Its markup may still declare it. */
export function isFormerPrice(page: PageFields, amount: unknown): boolean {
  const { outline, read, shownPrice } = page;
  const shows = (box: Box): boolean => read(box.element, { type: 'price' }) === amount;
  if (!shownPrice || !((read(shownPrice.element, { type: 'price' }) as number) < (amount as number))) return false;
  const [block] = around(shownPrice, 4)
    .filter(({ text }) => text < 150)
    .slice(-1);
  return outline.inside(block).some((box) => box.text > 0 && isShort(box, 150) && isOld(box, [box]) && shows(box));
}

export function findShownPrice(page: PageFields): Box | undefined {
  const { outline } = page;
  let inScripts: Set<number> | undefined;
  const scoreOf = (box: Box): number => {
    const isNumber =
      box.ownText === box.text &&
      box.text < 10 &&
      (box.parent?.moneySigns ?? 0) > 0 &&
      /^[\d.,]+$/.test(outline.textOf(box));
    if (box.moneySigns === 0 && !isNumber && !PRICE.test(box.hints)) return 0;
    const text = priceText(box.element);
    const isMoney = holdsMoney(text);
    const near = around(box, 4).filter((above) => above.text < 150);
    const named = near.findIndex(({ hints }) => PRICE.test(hints));
    // Cents may stand apart, so a number counts alone only where its parent says more than the price.
    const isApart = isNumber && (box.parent as Box).text > 16 && isBesideSign(box, (other) => outline.textOf(other));
    const price =
      isMoney || isApart || (named === 0 && /^\D{0,4}[\d., ]+\D{0,5}$/.test(text) && !text.includes('%'))
        ? page.read(box.element, { type: 'price' })
        : 0;
    if (!price) return 0;
    inScripts ??= pricesInScripts(page);
    const isStressed = near
      .slice(0, 2)
      .some(({ tag, element }) => /^(b|strong|h\d)$/.test(tag) || /bold|[2-4]\dpx/.test(element.attribs.style ?? ''));
    const factors = [
      named < 0 ? (isStressed ? 2 : 1) : 3 - named / 3,
      isOld(box, near) ? 0.15 : 1,
      near.some(({ hints }) => CURRENT.test(hints)) ? 1.4 : 1,
      isMoney || isApart ? 1 : 0.6,
      inScripts.has(price as number) ? 1.8 : 1,
      around(box, 6).some(({ href }) => href) ? 0.3 : 1,
      text.replace(/[^\p{L}]/gu, '').length > 4 || /\d.*[=/%].*\d/.test(text) ? 0.5 : 1,
      // The box to buy in is often a sidebar.
      box.weight < 1 ? 0.3 : 1,
    ];
    return factors.reduce((a, b) => a * b) / (1 + page.distanceTo(box) / 500);
  };
  let best: [Box | undefined, number] = [undefined, LEAST_SCORE];
  for (const box of outline.boxes) {
    const score = box.text === 0 || !isShort(box, 40) || box.isHidden || page.isOfOther(box) ? 0 : scoreOf(box);
    if (score > best[1]) best = [box, score];
  }
  return best[0];
}

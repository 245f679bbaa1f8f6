// A product's own code. A page names many codes, so the evidence for each is added up.
import { select } from '../../../src/index.js';
import { rawTextOf } from '../embeddedJson.js';
import { nameForLabel } from './labels.js';
import { quotedPattern } from './names.js';
import type { PageFields } from './pageFields.js';
import type { FoundField } from './plan.js';
import { selectorForFirst } from './selectors.js';

const CODE = /^(?=.*\d|[A-Z-]+$)[\p{L}\d][\p{L}\d ./_-]{1,39}$/u;
/** The weight of a code that the page declares as its SKU, which may have any form. */
const DECLARED = 5;
const AFTER_LABEL = '([^\\s:#]+)$';
const ID_NAME = /^(data-)?(sku|asin|(product|products|prod|item|article|listing|ad)[-_]?(id|sku|code|number|no)|pid)$/i;
const IN_SCRIPT = /["']?\b(sku|product_?id|item_?id|product_?code)["']?\s?:\s?["']?([\w.-]{3,40})/gi;

function isInAddress({ outline }: PageFields, code: string): boolean {
  const bare = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');
  return (
    code.length >= 4 && /\d/.test(code) && bare(outline.page.url.replace(/^\w+:\/\/[^/]+/, '')).includes(bare(code))
  );
}

/** Whether the page's address holds what its markup calls a product's code. */
export function isCodedProduct(page: PageFields): boolean {
  const isCode = (name: string, value: string = ''): boolean =>
    ID_NAME.test(name) && !/article|pid|item/i.test(name) && value.length > 4 && isInAddress(page, value);
  return page.outline.boxes.some(
    ({ tag, element: { attribs } }) =>
      tag === 'input' &&
      (isCode(attribs.name ?? '', attribs.value) || Object.keys(attribs).some((name) => isCode(name, attribs[name]))),
  );
}

export function skuFields(page: PageFields): FoundField[] {
  const { outline, read } = page;
  const found: [FoundField, number][] = [];
  const add = (fields: FoundField[], weight: number): void => {
    for (const field of fields) found.push([field, weight]);
  };
  add([...page.declared('sku', 'offers.sku'), ...page.microdata('sku')], DECLARED);
  for (const { label, value, field } of page.labelled) {
    if (nameForLabel(label) === 'sku') add([field], 4);
    else if (CODE.test(value) && isInAddress(page, value) && /^\S{6,}$/.test(value)) add([field], 1.5);
  }
  add(
    [
      ...page.declared('productID'),
      ...page.microdata('productID'),
      { select: 'meta[property=product:retailer_item_id]' },
    ],
    2.5,
  );
  add([...page.declared('mpn'), ...page.microdata('mpn')], 1);
  const named = outline.boxes.filter(
    (box) =>
      box.ownText > 0 &&
      box.text < 50 &&
      /\b(sku|(product|item|article) (code|number|id|ref\w*))\b/.test(box.hints) &&
      page.isOwn(box),
  );
  for (const box of named.slice(0, 3))
    add(
      [{ select: selectorForFirst(outline, box), ...(/[\s:]/.test(outline.textOf(box)) && { regex: AFTER_LABEL }) }],
      3,
    );
  const seen = new Set<string>();
  for (const { element, tag } of outline.boxes) {
    const { attribs } = element;
    for (const name of tag === 'input' ? [attribs.name ?? ''] : Object.keys(attribs)) {
      if (!ID_NAME.test(name) || seen.has(name)) continue;
      seen.add(name);
      add(
        [tag === 'input' ? { select: `input[name=${name}]`, attr: 'value' } : { select: `[${name}]`, attr: name }],
        /sku/i.test(name) ? 1.5 : 0.5,
      );
    }
  }
  for (const {
    attribs: { name = '', value },
  } of select(outline.root, 'input[type=hidden][value]')) {
    // Its name says nothing, so it counts for less than its place in the address adds.
    if (/^[\w-]+$/.test(name) && !seen.has(name) && /^\w{6,}$/.test(value) && isInAddress(page, value))
      add([{ select: `input[name=${name}]`, attr: 'value' }], -0.5);
    seen.add(name);
  }
  for (const script of select(outline.root, 'script:not([src])')) {
    for (const [, name, code] of rawTextOf(script).matchAll(IN_SCRIPT)) {
      if (seen.has(name)) continue;
      seen.add(name);
      if (/\d/.test(code))
        add(
          [{ select: `script:containsData(${name})`, regex: `\\b${quotedPattern(name)}["']?\\s?:\\s?["']?([\\w.-]+)` }],
          /sku/i.test(name) ? 2 : 0.4,
        );
    }
  }
  const codes = found.map(([field]) => String(read(outline.root, field) ?? ''));
  const scored = found.map(([field, weight], index): [FoundField, number] => {
    const code = codes[index];
    const agreeing = codes.filter((other) => other === code).length - 1;
    return [
      field,
      CODE.test(code) || (weight === DECLARED && code)
        ? weight + (isInAddress(page, code) ? 2 : 0) + Math.min(agreeing, 2) / 2
        : 0,
    ];
  });
  return scored
    .filter(([, score]) => score >= 1)
    .sort((a, b) => b[1] - a[1])
    .map(([field]) => field);
}

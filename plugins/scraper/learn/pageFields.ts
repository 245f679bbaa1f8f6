// The fields of a page that is about one thing. What the page declares comes before what it shows.
import { mainContent, select, textOf } from '../../../src/index.js';
import { JsonLd } from '../JsonLd.js';
import { LATER_DATE } from './itemFields.js';
import { type Labelled, labelledIn, nameForLabel } from './labels.js';
import { around, type Box, followsBy, holds, isPerson, isShort, type Outline, PERSON_URL } from './Outline.js';
import { typeFor } from './otherFields.js';
import type { FoundField, ReadField } from './plan.js';
import { selectorForFirst } from './selectors.js';
import { findShownPrice, isFormerPrice } from './shownPrice.js';
import { skuFields } from './sku.js';

export const PRODUCTS = ['Product', 'ProductGroup', 'Book', 'Vehicle', 'Car', 'IndividualProduct'];
export const ARTICLES = [
  'NewsArticle',
  'BlogPosting',
  'Article',
  'TechArticle',
  'ScholarlyArticle',
  'Report',
  'Recipe',
  'JobPosting',
  'Event',
  'Movie',
  'Course',
];
/** Such a text repeats what the page shows. */
const FOR_SCREEN_READERS = /\b(sr only|screen reader|visually hidden)\b/;
const MOST_LABELS = 150;
const MOST_LABELLED = 25;
/** Further members of JSON-LD, by the name of their field. */
const DECLARED: Record<string, string[]> = {
  brand: ['brand.name', 'brand'],
  availability: ['offers.availability'],
  rating: ['aggregateRating.ratingValue'],
  gtin: ['gtin13', 'gtin'],
  company: ['hiringOrganization.name'],
  location: ['location.name', 'jobLocation.address.addressLocality'],
  ingredients: ['recipeIngredient'],
};
const READ_AS: Record<string, FoundField> = {
  availability: { regex: '\\w+$' },
  rating: { type: 'number' },
  ingredients: { many: true },
};

const meta = (name: string): FoundField => ({ select: `meta[${name.includes(':') ? 'property' : 'name'}=${name}]` });

/** Proposes, for each field, the ways to read it: the best first, and only those that give a value. */
export class PageFields {
  /** The type of the JSON-LD that describes the page's subject. */
  readonly type: string | undefined;
  /** The price that the page shows for its own subject. */
  readonly shownPrice: Box | undefined;
  readonly #start: number;
  readonly #isOther: Uint8Array;
  #labelled: Labelled[] | undefined;

  /** `others` are the items of the page's lists, which are about other things. */
  constructor(
    readonly outline: Outline,
    readonly read: ReadField,
    others: Box[],
  ) {
    const jsonLd = new JsonLd(outline.root);
    const title =
      `${outline.heading ? outline.textOf(outline.heading) : ''} ${select(outline.root, 'title').map(textOf)[0]}`.toLowerCase();
    this.type = [...PRODUCTS, ...ARTICLES].find((type) => {
      const [name] = [...jsonLd.at(`${type}.name`), ...jsonLd.at(`${type}.headline`)];
      const things = jsonLd.ofType(type);
      return (
        things.length === 1 ||
        (things.length > 1 && name !== undefined && title.includes(String(name).toLowerCase().slice(0, 30)))
      );
    });
    this.#isOther = new Uint8Array(outline.boxes.length);
    for (const { index, end } of others) this.#isOther.fill(1, index, end);
    this.#start = outline.heading?.offset ?? 0;
    this.shownPrice = findShownPrice(this);
  }

  isOfOther({ index }: Box): boolean {
    return this.#isOther[index] === 1;
  }

  isOwn(box: Box): boolean {
    return box.weight > 0.5 && !this.isOfOther(box);
  }

  /** Characters of text between the heading and the box. What stands before the heading counts more. */
  distanceTo({ offset }: Box): number {
    return offset >= this.#start ? offset - this.#start : (this.#start - offset) * 3;
  }

  declared(...paths: string[]): FoundField[] {
    return this.type ? paths.map((path) => ({ jsonld: `${this.type}.${path}` })) : [];
  }

  microdata(name: string): FoundField[] {
    const box = this.outline.select(`[itemprop~=(^|\\s)${name}(\\s|$)]`).find((box) => !this.isOfOther(box));
    return box
      ? [{ select: selectorForFirst(this.outline, box), ...('content' in box.element.attribs && { attr: 'content' }) }]
      : [];
  }

  get labelled(): Labelled[] {
    const { outline } = this;
    this.#labelled ??= labelledIn(
      outline,
      outline.boxes.filter((box) => box.text < 250 && box.weight > 0.5),
      outline.boxes[0],
      MOST_LABELS,
    ).filter(({ box }) => this.isOwn(box) && !FOR_SCREEN_READERS.test(box.hints));
    return this.#labelled;
  }

  /** The innermost box that holds nearly all of the content's paragraphs. */
  body(): Box | undefined {
    const { outline } = this;
    const { elements, omitted } = mainContent(outline.root);
    const prose = new Map<Box, number>();
    for (const box of elements
      .flatMap((element) => outline.boxOf(element) ?? [])
      .flatMap((top) => outline.inside(top))) {
      const above = box.ownText >= 25 && !/^(h1|a)$/.test(box.tag) ? around(box) : [];
      if (
        above.some(({ element, inComments }) => omitted.has(element) || inComments) ||
        (above.length > 0 && !this.isOwn(box))
      )
        continue;
      for (const each of above) prose.set(each, (prose.get(each) ?? 0) + box.ownText);
    }
    const all = prose.get(outline.boxes[0]) ?? 0;
    const holders = [...prose]
      .filter(([, length]) => length >= all * 0.8)
      .map(([box]) => box)
      .sort((a, b) => b.index - a.index);
    // Another page of the kind has more than one paragraph.
    return holders.find(
      ({ tag, names }) => !/^(p|li|ul|ol|span|pre|blockquote|em|b|strong|i)$/.test(tag) || names[0].cost < 2,
    );
  }

  #shown(test: (box: Box) => boolean, field: FoundField = {}): FoundField[] {
    const boxes = this.outline.boxes.filter((box) => isShort(box, 120) && !box.isHidden && test(box));
    // An article's own footer may name its writer and its date.
    const article = around(this.outline.heading).find(({ tag }) => tag === 'article');
    const own = boxes.filter((box) => (this.isOwn(box) || (article && holds(article, box))) && !box.inComments);
    const best = own
      .sort((a, b) => this.distanceTo(a) - this.distanceTo(b) || b.index - a.index)
      .find(({ element }) => this.read(element, field) !== null);
    return best ? [{ select: selectorForFirst(this.outline, best), ...field }] : [];
  }

  #at(box: Box | undefined): FoundField[] {
    return box ? [{ select: selectorForFirst(this.outline, box) }] : [];
  }

  #byLabel(name: string): FoundField[] {
    return this.labelled.filter(({ label }) => nameForLabel(label) === name).map(({ field }) => field);
  }

  #productFields(): Record<string, FoundField[]> {
    // Only a product on sale has `<ins>`, and every product has what holds it.
    const reduced = around(this.shownPrice, 3).find(({ tag }) => tag === 'ins')?.parent;
    const priceOf = (box?: Box): unknown => box && this.read(box.element, { type: 'price' });
    const holder = reduced && priceOf(reduced) === priceOf(this.shownPrice) ? reduced : this.shownPrice;
    const shown = [...this.#at(holder), ...this.#byLabel('price')];
    const offers = ['offers', 'offers.priceSpecification', 'offers.offers', 'hasVariant.offers'];
    const [description] = this.outline.boxes
      .filter(
        (box) =>
          /\b(description|beschreibung|descripcion)\b/.test(box.hints) &&
          box.text > 30 &&
          box.moneySigns === 0 &&
          this.isOwn(box),
      )
      .sort((a, b) => b.text - a.text);
    const afterDescription = this.outline.boxes.find(
      (box) => box.tag === 'p' && box.ownText > 60 && box.offset >= this.#start && this.isOwn(box),
    );
    return {
      price: [
        ...this.declared(...offers.map((path) => `${path}.price`), 'offers.lowPrice'),
        ...this.microdata('price'),
        ...this.microdata('lowPrice'),
        meta('product:price:amount'),
        meta('og:price:amount'),
        ...shown,
        { jsonld: 'Offer.price' },
      ]
        .map((field): FoundField => ({ ...field, type: 'price' }))
        .filter((field) => !isFormerPrice(this, this.read(this.outline.root, field))),
      currency: [
        ...this.declared(...offers.map((path) => `${path}.priceCurrency`)),
        ...this.microdata('priceCurrency'),
        meta('product:price:currency'),
        meta('og:price:currency'),
        ...shown,
      ].map((field) => ({ ...field, type: 'currency' })),
      sku: skuFields(this),
      text: [
        ...this.declared('description'),
        ...this.microdata('description'),
        ...this.#at(description),
        ...this.#at(afterDescription),
        meta('og:description'),
      ],
    };
  }

  #articleFields(): Record<string, FoundField[]> {
    const isDate = (box: Box): boolean =>
      box.dates > 0 &&
      (box.tag === 'time' || box.ownText > 0) &&
      !LATER_DATE.test(box.hints.replace(/.*published.*/, ''));
    const isAuthor = (box: Box): boolean =>
      box.ownText > 1 &&
      box.text < 50 &&
      box.dates === 0 &&
      (/\bauthor\b/.test(box.hints) || followsBy(box) || PERSON_URL.test(box.href ?? ''));
    const isInByline = (box: Box): boolean =>
      box.ownText > 1 && box.text < 50 && box.dates === 0 && around(box, 2).some(isPerson);
    const byline = { regex: '^(?:(?:[Pp]ublished |[Pp]osted |[Ww]ritten )?(?:[Bb]y|[Vv]on|[Pp]ar|[Pp]or):? )?(.+)' };
    const withByline = (field: FoundField): FoundField =>
      this.read(this.outline.root, field) === this.read(this.outline.root, { ...field, ...byline })
        ? field
        : { ...field, ...byline };
    return {
      date: [
        ...this.declared('datePublished', 'datePosted', 'startDate'),
        ...this.microdata('datePublished'),
        meta('article:published_time'),
        ...this.#shown(isDate, { type: 'date' }),
        ...this.#byLabel('date'),
        meta('date'),
      ].map((field) => ({ ...field, type: 'date' })),
      author: [
        ...this.declared('author.name'),
        ...[
          ...this.#shown(isAuthor),
          ...this.#shown(isInByline),
          ...this.#shown(
            (box) =>
              box.ownText > 0 && box.text < 40 && box.dates === 0 && /^By \p{Lu}/u.test(this.outline.textOf(box)),
          ),
        ].map(withByline),
        ...this.#byLabel('author'),
        meta('author'),
      ],
      text: [
        ...this.microdata('articleBody'),
        ...(/Job|Event|Movie|Course|Recipe/.test(this.type ?? '')
          ? this.declared('description').map((field): FoundField => ({ ...field, type: 'markdown' }))
          : []),
        ...this.#at(this.body()),
        ...this.declared('articleBody', 'description'),
      ],
    };
  }

  proposals(isProduct: boolean): Map<string, FoundField[]> {
    const { outline, read } = this;
    const asUrl = (field: FoundField): FoundField => ({ ...field, type: 'url' });
    const picture = this.#shown(
      (box) =>
        box.tag === 'img' &&
        !(Number(box.element.attribs.width) < 100) &&
        this.distanceTo(box) < 1500 &&
        !/logo|icon|avatar/.test(`${box.hints} ${box.element.attribs.src}`),
      { type: 'url' },
    );
    const all: Record<string, FoundField[]> = {
      title: [
        ...this.#at(outline.heading?.tag === 'h1' ? outline.heading : undefined),
        ...this.declared('headline', 'name', 'title'),
        ...this.#at(outline.heading),
        meta('og:title'),
        { select: 'title' },
      ],
      url: [{ select: 'link[rel=canonical]' }, meta('og:url')].map(asUrl),
      image: [...this.declared('image.url', 'image'), meta('og:image'), ...this.microdata('image'), ...picture].map(
        asUrl,
      ),
      ...(isProduct ? this.#productFields() : this.#articleFields()),
    };
    for (const [name, paths] of Object.entries(DECLARED))
      all[name] = this.declared(...paths).map((field) => ({ ...field, ...READ_AS[name] }));
    const isTabled = ({ labelBox, box }: Labelled): boolean =>
      isProduct ||
      /^(dt|th)$/.test(labelBox.tag) ||
      (box.text < 80 &&
        box.linkText === 0 &&
        this.labelled.some((other) => other.box !== box && other.box.path === box.path));
    for (const { label, value, field } of this.labelled.filter(isTabled).slice(0, MOST_LABELLED)) {
      const name = nameForLabel(label);
      if (name && (isProduct || name !== 'sku') && !(name in all && all[name].length > 0))
        all[name] = [{ ...field, ...typeFor(name, [value], (type) => [read(outline.root, { ...field, type })]) }];
    }
    const gives = (field: FoundField): boolean =>
      ![null, 0, ''].includes(read(outline.root, { ...field, many: false }) as never);
    return new Map(
      Object.entries(all)
        .map(([name, fields]) => [name, fields.filter(gives)] as [string, FoundField[]])
        .filter(([, fields]) => fields.length > 0),
    );
  }
}

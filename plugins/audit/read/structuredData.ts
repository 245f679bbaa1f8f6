// The fields without which Google shows no rich result. Its documentation lists them for each type.
import type { PageFault } from '../pageRecords.js';
import { supertypeOf } from './schemaTypes.js';

type Thing = Record<string, unknown>;

/** By type. `|` joins the fields of which one will do. */
const OF_TOP_LEVEL = new Map(
  Object.entries({
    Product: 'name offers|review|aggregateRating',
    Recipe: 'name image',
    Event: 'name startDate location',
    JobPosting: 'title description datePosted hiringOrganization jobLocation|applicantLocationRequirements',
    LocalBusiness: 'name address',
    VideoObject: 'name thumbnailUrl uploadDate',
    SoftwareApplication: 'name offers aggregateRating|review',
    Course: 'name description',
    Dataset: 'name description',
    BreadcrumbList: 'itemListElement',
    FAQPage: 'mainEntity',
    QAPage: 'mainEntity',
  }),
);
/** By the owner's type and the field: what each value needs. Elsewhere such a thing may rightly be a mere mention. */
const OF_PARTS: Record<string, Record<string, string>> = {
  Product: {
    offers: 'price|lowPrice|priceSpecification',
    aggregateRating: 'ratingValue ratingCount|reviewCount',
    review: 'author reviewRating',
  },
  BreadcrumbList: { itemListElement: 'position name|item' },
  FAQPage: { mainEntity: 'name acceptedAnswer' },
};
/** V8 ends its message with a position or an excerpt, which differ between the pages of one template. */
const JSON_ERROR_PLACE = /( in JSON)? at position .*|, (\.\.\.)?".*/s;

function thingsIn(value: unknown): Thing[] {
  return [value].flat().filter((one): one is Thing => typeof one === 'object' && one !== null);
}

function typesOf(thing: Thing): string[] {
  return [thing['@type']].flat().map((type) => String(type).replace(/^.*[/:]/, ''));
}

function missingIn(thing: Thing, needed: string): string[] {
  const has = (field: string): boolean => [thing[field] ?? []].flat().some((value) => value !== '');
  return needed.split(' ').flatMap((fields) => (fields.split('|').some(has) ? [] : fields.replaceAll('|', ' or ')));
}

function* gapsIn(things: Thing[]): Iterable<string> {
  // What several blocks say under one `@id` is one thing.
  const byId = new Map<unknown, Thing>();
  for (const thing of things) if (thing['@id']) byId.set(thing['@id'], { ...byId.get(thing['@id']), ...thing });
  const whole = (thing: Thing): Thing => ({ ...thing, ...byId.get(thing['@id']) });
  for (const thing of things.map(whole)) {
    for (const type of typesOf(thing)) {
      const required = OF_TOP_LEVEL.get(supertypeOf(type));
      if (required === undefined) continue;
      for (const field of missingIn(thing, required)) yield `the ${type} has no ${field}`;
      for (const [part, needed] of Object.entries(OF_PARTS[supertypeOf(type)] ?? {})) {
        const fields = thingsIn(thing[part]).flatMap((value) => missingIn(whole(value), needed));
        for (const field of fields) yield `the ${type}'s ${part} has no ${field}`;
      }
    }
  }
}

/** `blocks` are the texts of a page's JSON-LD scripts. */
export function* jsonLdFaults(blocks: string[]): Iterable<PageFault> {
  const things: Thing[] = [];
  for (const block of blocks) {
    try {
      for (const top of thingsIn(JSON.parse(block)))
        for (const thing of [top, ...thingsIn(top['@graph'])]) things.push(thing);
    } catch (error) {
      const reason = (error as Error).message.replace(JSON_ERROR_PLACE, '');
      yield ['jsonld-invalid', `a JSON-LD block does not parse: ${reason}`];
    }
  }
  for (const gap of new Set(gapsIn(things))) yield ['jsonld-incomplete', gap];
}

import { type Page, select } from '../../../src/index.js';
import { isExample, typed } from './examples.js';
import { type FoundField, fieldReaderOf, type Plan, type Refusal } from './plan.js';

const child = (...names: string[]): FoundField[] => names.map((name) => ({ select: `> ${name}` }));
/** The elements of RSS 1, RSS 2 and Atom for each field, the best first. */
const WAYS: Record<string, FoundField[]> = {
  title: child('title'),
  url: child('link[rel=alternate]', 'link:not([rel])', 'guid').map((field) => ({ ...field, type: 'url' })),
  image: child('media|thumbnail', 'enclosure[type^=image]', 'media|content[medium=image]').map((field) => ({
    ...field,
    attr: 'url',
    type: 'url',
  })),
  date: child('pubDate', 'published', 'dc|date', 'updated').map((field) => ({ ...field, type: 'date' })),
  author: child('dc|creator', 'author > name', 'author', 'itunes|author'),
  id: child('guid', 'id'),
  categories: [...child('category'), { select: '> category', attr: 'term' }].map((field) => ({ ...field, many: true })),
  enclosure: [
    { select: '> enclosure:not([type^=image])', attr: 'url', type: 'url' },
    { select: '> link[rel=enclosure]', type: 'url' },
  ],
  text: child('content|encoded', 'content', 'description', 'summary').map((field) => ({ ...field, type: 'markdown' })),
};

/** `way` starts the selector of what is followed, where the feed is reached from a page. */
export function learnFeed(page: Page, examples: Record<string, string>, way: string): Plan | Refusal {
  const item = ['item', 'entry'].find((name) => select(page.root, name).length > 0);
  const entries = item ? select(page.root, item).slice(0, 30) : [];
  const read = fieldReaderOf(page, null);
  const field = Object.entries(WAYS).flatMap(([name, ways]) => {
    const counts = ways.map((way) => entries.filter((entry) => read(entry, { ...way, many: false }) !== null).length);
    const most = Math.max(...counts);
    return most > 0 ? [[name, ways[counts.indexOf(most)]]] : [];
  });
  for (const [name, text] of Object.entries(examples)) {
    const [type, wanted] = typed(name, text, null);
    const ways = entries.flatMap((entry) =>
      select(entry, '* *').flatMap((element) =>
        [null, ...Object.keys(element.attribs)]
          .map((attr) => ({ select: element.name.replace(':', '|'), attr, type }))
          .filter((found) => isExample(read(entry, found), type, wanted)),
      ),
    );
    if (ways.length > 0) field.push([name, ways[0]]);
  }
  if (field.length === 0) return { refusal: `${page.url} is XML without the entries of an RSS or Atom feed.` };
  return { kind: 'a feed', settings: { item, follow: `${way}*|link[rel=next]` }, field: Object.fromEntries(field) };
}

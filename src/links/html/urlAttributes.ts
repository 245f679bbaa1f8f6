import type { Kind, Span } from '../findings.js';
import { refreshUrls, srcsetUrls } from './attributeUrls.js';
import type { Namespace } from './ForeignContent.js';
import type { Tokenizer } from './Tokenizer.js';

export interface UrlAttribute {
  name: string;
  /** What it names on this tag; undefined where it names nothing. */
  kindOn(tag: Tokenizer): Kind | undefined;
  /** Finds the URLs in a value that is more than one URL. */
  find: ((value: string) => Span[]) | undefined;
}

function attribute(name: string, kindOn: UrlAttribute['kindOn'], find?: UrlAttribute['find']): UrlAttribute {
  return { name, kindOn, find };
}

const link = (): Kind => 'link';
const asset = (): Kind => 'asset';

function onlyWhere(name: string, value: string, kind: Kind): UrlAttribute['kindOn'] {
  return (tag) => (tag.value(name)?.trim().toLowerCase() === value ? kind : undefined);
}

const ASSET_RELATION = /^(?:stylesheet|icon|mask-icon|apple-touch-[a-z-]+|manifest|preload|modulepreload|prefetch)$/;
/** Hosts to connect to, and an address to post to. */
const NO_RESOURCE = ['preconnect', 'dns-prefetch', 'pingback'];

function kindOfRelation(tag: Tokenizer): Kind | undefined {
  const relations = (tag.value('rel') ?? '').toLowerCase().split(/[ \t\n\f\r]+/);
  if (relations.some((relation) => ASSET_RELATION.test(relation))) return 'asset';
  return relations.some((relation) => NO_RESOURCE.includes(relation)) ? undefined : 'link';
}

function svgHrefs(kindOn: () => Kind): UrlAttribute[] {
  return [attribute('href', kindOn), attribute('xlink:href', (tag) => (tag.find('href') ? undefined : kindOn()))];
}

/** Scripts that load images lazily keep them in `data-src` and `data-srcset`. */
function imageSources(prefix: '' | 'data-'): UrlAttribute[] {
  return [attribute(`${prefix}src`, asset), attribute(`${prefix}srcset`, asset, srcsetUrls)];
}

function table(rows: [elements: string, attributes: UrlAttribute[]][]): Map<string, UrlAttribute[]> {
  return new Map(rows.flatMap(([elements, attributes]) => elements.split(' ').map((name) => [name, attributes])));
}

/** By element, the attributes that hold URLs. `style` does so on every element. */
export const URL_ATTRIBUTES: Record<Namespace, Map<string, UrlAttribute[]>> = {
  html: table([
    ['a area', [attribute('href', link)]],
    ['link', [attribute('href', kindOfRelation), attribute('imagesrcset', asset, srcsetUrls)]],
    ['img image source', [...imageSources(''), ...imageSources('data-')]],
    ['script iframe frame embed audio track', [attribute('src', asset)]],
    ['video', [attribute('src', asset), attribute('poster', asset)]],
    ['object', [attribute('data', asset)]],
    ['input', [attribute('src', onlyWhere('type', 'image', 'asset'))]],
    ['body table thead tbody tfoot tr td th', [attribute('background', asset)]],
    ['meta', [attribute('content', onlyWhere('http-equiv', 'refresh', 'link'), refreshUrls)]],
  ]),
  svg: table([
    ['a', svgHrefs(link)],
    ['image use script feimage', svgHrefs(asset)],
  ]),
  math: table([]),
};

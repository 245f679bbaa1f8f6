// Parts are changed as text, which keeps all that we do not touch just as it was.
import { posix } from 'node:path';
import { decodeXML } from 'entities';
import type { Package } from './Package.js';

/** The elements of one name, in any namespace, as their attributes and content. They must not nest. */
export const elementsNamed = (name: string): RegExp =>
  new RegExp(`<(?:\\w+:)?${name}(\\s[^<>]*?)?(?:/>|>(.*?)</(?:\\w+:)?${name}>)`, 'gs');

export function attributesOf(source = ''): Record<string, string> {
  const attributes: Record<string, string> = {};
  for (const [, name, , value] of source.matchAll(/\s(?:\w+:)?([\w-]+)\s*=\s*(["'])(.*?)\2/gs))
    attributes[name] = decodeXML(value);
  return attributes;
}

export const allAttributes = (xml: string, name: string): Record<string, string>[] =>
  Array.from(xml.matchAll(elementsNamed(name)), (match) => attributesOf(match[1]));

/** The attributes of the first such element. */
export const propertyIn = (xml: string, name: string): Record<string, string> | undefined =>
  xml.includes(name) ? allAttributes(xml, name)[0] : undefined;

export const contentOf = (xml: string, name: string): string => elementsNamed(name).exec(xml)?.[2] ?? '';

export const textIn = (xml: string): string =>
  decodeXML(Array.from(xml.matchAll(elementsNamed('t')), (match) => match[2]).join(''));

/** By id: the parts, or outside addresses, that a part names. */
export async function relationsOf(parts: Package, name: string): Promise<Map<string, string>> {
  const folder = posix.dirname(name);
  const xml = await parts.text(`${folder}/_rels/${posix.basename(name)}.rels`);
  return new Map(
    allAttributes(xml, 'Relationship').map(({ Id, Target = '', TargetMode }) => [
      Id,
      TargetMode === 'External' ? Target : posix.resolve('/', folder, Target).slice(1),
    ]),
  );
}

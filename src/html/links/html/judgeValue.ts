import { ValueMeaning } from './codes.js';
import { Name } from './Name.js';

const ASSET_RELATION = /^(?:stylesheet|icon|mask-icon|apple-touch-[a-z-]+|manifest|preload|modulepreload|prefetch)$/;
/** Hosts to connect to, and an address to post to. */
const NO_RESOURCE = ['preconnect', 'dns-prefetch', 'pingback'];

function judgeRelations(value: string): ValueMeaning {
  const relations = value.toLowerCase().split(/[ \t\n\f\r]+/);
  if (relations.some((relation) => ASSET_RELATION.test(relation))) return ValueMeaning.ASSET;
  return relations.some((relation) => NO_RESOURCE.includes(relation)) ? ValueMeaning.NO : ValueMeaning.YES;
}

function holds(attribute: Name, value: string): boolean {
  if (attribute === Name.ENCODING) return /^(?:text\/html|application\/xhtml\+xml)$/i.test(value);
  return value.trim().toLowerCase() === (attribute === Name.TYPE ? 'image' : 'refresh');
}

/** What a `<link rel>` names; and whether an `<input type>` is an image, an `http-equiv` a refresh, an `encoding` HTML. */
export function judgeValue(attribute: Name, value: string): ValueMeaning {
  if (attribute === Name.REL) return judgeRelations(value);
  return holds(attribute, value) ? ValueMeaning.YES : ValueMeaning.NO;
}

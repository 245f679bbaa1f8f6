import { attributesOf, elementsNamed, propertyIn } from './xml.js';

/** A file may base its styles on each other in a circle. */
const MOST_BASES = 10;

export class WordStyles {
  readonly #styles = new Map<string, string>();

  constructor(xml: string) {
    for (const [, source, content = ''] of xml.matchAll(elementsNamed('style')))
      this.#styles.set(attributesOf(source).styleId, content);
  }

  /** The properties, and then those of the style that they name and of its bases, so that the first of a kind holds. */
  inherited(properties: string, kind: 'pStyle' | 'rStyle'): string {
    // A tracked change holds the properties of before.
    let all = properties.replace(/<w:[pr]PrChange\b.*/s, '');
    for (let id = propertyIn(all, kind)?.val, count = 0; id !== undefined && count < MOST_BASES; count++) {
      const style = this.#styles.get(id) ?? '';
      all += style;
      id = propertyIn(style, 'basedOn')?.val;
    }
    return all;
  }
}

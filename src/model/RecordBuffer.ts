/** The records of one collection as JSON, joined by line feeds. */
export type RecordLines = [collection: string, lines: string];

/** What `page.fail` and a throwing `think` leave with their page, so that both outlive a resume. */
export const FAILURES = '.failures';
export const ERRORS = '.errors';
export const WARNINGS = '.warnings';
export const GAPS = '.gaps';
/** The keys of the requests that were followed with `required`. */
export const REQUIRED = '.required';

/** Collects emitted records as JSON, so that a later change to the object changes nothing. */
export class RecordBuffer {
  readonly #collections = new Map<string, string[]>();
  /** The length of all the JSON, in characters. */
  length = 0;

  /** For plugins: refuses what could not be stored or exported. */
  emit(collection: string, record: object): void {
    if (typeof collection !== 'string' || !/^\w[\w.:-]*$/.test(collection) || /^(resources|links)$/.test(collection)) {
      throw new TypeError(
        `cannot emit to ${JSON.stringify(collection)}: name a collection with letters, digits and . : _ -, ` +
          'and neither "resources" nor "links"',
      );
    }
    const json: string | undefined = JSON.stringify(record);
    if (!json?.startsWith('{')) throw new TypeError(`a record for "${collection}" must be a plain object`);
    this.#add(collection, json);
  }

  note(
    collection: typeof FAILURES | typeof ERRORS | typeof WARNINGS | typeof GAPS,
    message: string,
    url?: string,
  ): void {
    this.#add(collection, JSON.stringify({ message, url }));
  }

  require(key: string): void {
    this.#add(REQUIRED, JSON.stringify({ key }));
  }

  /** How many records the largest of the plugins' collections has. */
  get count(): number {
    return Math.max(0, ...Array.from(this.#collections, ([name, lines]) => (name.startsWith('.') ? 0 : lines.length)));
  }

  #add(collection: string, json: string): void {
    this.length += json.length;
    const lines = this.#collections.get(collection);
    if (lines) lines.push(json);
    else this.#collections.set(collection, [json]);
  }

  lines(): RecordLines[] {
    return Array.from(this.#collections, ([collection, lines]) => [collection, lines.join('\n')]);
  }
}

import { Parser } from 'htmlparser2';

export interface Range {
  start: number;
  end: number;
}

/** An attribute, whose range holds name, value and quotes. */
export interface Attribute extends Range {
  value: string;
}

/** An element, whose range is that of its start tag. */
export interface Tag extends Range {
  name: string;
  attributes: Map<string, Attribute>;
  /** Where the element's end tag begins. */
  contentEnd: number;
}

/** The start tags of a page. This is far slower than finding links, so it is for the few pages that need it. */
export function tagsIn(html: string): Tag[] {
  const tags: Tag[] = [];
  const open: Tag[] = [];
  const parser: Parser = new Parser({
    onopentagname(name): void {
      const tag = { name, attributes: new Map(), start: parser.startIndex, end: html.length, contentEnd: html.length };
      tags.push(tag);
      open.push(tag);
    },
    onattribute(name, value): void {
      const attributes = open.at(-1)?.attributes;
      if (!attributes?.has(name)) attributes?.set(name, { value, start: parser.startIndex, end: parser.endIndex });
    },
    onopentag(): void {
      (open.at(-1) as Tag).end = parser.endIndex + 1;
    },
    onclosetag(): void {
      const tag = open.pop();
      if (tag) tag.contentEnd = Math.max(tag.end, parser.startIndex);
    },
  });
  parser.end(html);
  return tags;
}

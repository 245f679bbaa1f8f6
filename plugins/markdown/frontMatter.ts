import type { MarkdownDocument } from './records.js';

/** What YAML cannot hold, and what would be a tag or a link to a renderer that knows no front matter. */
const UNSAFE = /[\ufffe\uffff]|<(?=[a-z/!?])|\](?=\()/gi;

const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Each value is JSON, which is also YAML. */
export function withFrontMatter({ markdown, ...fields }: MarkdownDocument): string {
  const lines = Object.entries(fields)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}: ${JSON.stringify(value).replace(UNSAFE, asEscape)}\n`);
  return `---\n${lines.join('')}---\n\n${markdown}${markdown && '\n'}`;
}

export function withoutFrontMatter(file: Buffer): Buffer {
  const end = '\n---\n\n';
  return file.subarray(file.indexOf(end) + end.length);
}

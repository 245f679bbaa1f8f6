import { printable } from '../../../src/index.js';
import type { Referrer } from '../faults.js';
import { show } from './wording.js';

function escapeMessage(text: string): string {
  return printable(text).replaceAll('%', '%25');
}

function escapeProperty(text: string): string {
  return escapeMessage(text).replace(/[:,]/g, encodeURIComponent);
}

export interface Annotation {
  /** Whether the finding fails the run. It is then an error, and else a warning. */
  fails: boolean;
  title: string;
  message: string;
  place?: Omit<Referrer, 'text'>;
}

/** A workflow command. */
export function annotation({ fails, title, message, place }: Annotation): string {
  const properties = Object.entries({ file: place?.file, line: place?.file && place.line, title }).flatMap(
    ([name, value]) => (value ? `${name}=${escapeProperty(String(value))}` : []),
  );
  const page = place && !place.file ? `, on ${show(place.url)}${place.line ? ` line ${place.line}` : ''}` : '';
  return `::${fails ? 'error' : 'warning'} ${properties.join(',')}::${escapeMessage(message + page)}\n`;
}

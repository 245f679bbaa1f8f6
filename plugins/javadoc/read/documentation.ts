import { parseTypes } from '../java/types.js';
import type { Entry, Label } from '../markup/Markup.js';
import { codeText, plainText } from '../prose/text.js';
import type { Documentation, Parameter, Thrown } from '../records.js';

/** Turns a description into Markdown, where that is wanted. */
export type ToMarkdown = ((html: string) => string | null) | undefined;

// The subject is code, or a bare word where an exception is unknown to javadoc.
const SUBJECT = /^\s*(?:<code>(.*?)<\/code>|([^\s<]+))\s*-?/is;

export function notesOf(entry: Entry, label: Label): string[] {
  const found: string[] = [];
  for (const note of entry.notes) if (note.label === label) found.push(note.html);
  return found;
}

export function noteText(entry: Entry, label: Label): string | null {
  const notes = notesOf(entry, label);
  return notes.length > 0 ? plainText(notes.join('<br>')) : null;
}

/** Notes of the form "subject - prose". */
function subjects(entry: Entry, label: Label): [subject: string, description: string | null][] {
  const found: [string, string | null][] = [];
  for (const html of notesOf(entry, label)) {
    const match = SUBJECT.exec(html);
    if (match) found.push([codeText(match[1] ?? match[2]).trim(), plainText(html.slice(match[0].length))]);
  }
  return found;
}

export function documentation(entry: Entry, annotations: string[], toMarkdown: ToMarkdown): Documentation {
  // With -nocomment, the annotation is all that is left of a deprecation.
  const deprecated = entry.deprecation !== null || annotations.some((it) => /^@(?:java\.lang\.)?Deprecated\b/.test(it));
  return {
    description: plainText(entry.description),
    markdown: toMarkdown?.(entry.description),
    deprecated: deprecated ? { message: plainText(entry.deprecation ?? '') } : null,
    since: noteText(entry, 'since'),
  };
}

export function describeParameters(parameters: Parameter[], entry: Entry): Parameter[] {
  for (const [name, description] of subjects(entry, 'parameters')) {
    const parameter = parameters.find((candidate) => candidate.name === name);
    if (parameter) parameter.description ??= description;
  }
  return parameters;
}

const lastName = (type: string): string => type.slice(Math.max(type.lastIndexOf('.'), type.lastIndexOf(' ')) + 1);

/** The described exceptions, then those that are only declared. */
export function thrown(declared: string[], entry: Entry): Thrown[] {
  const found: Thrown[] = [];
  for (const [subject, description] of subjects(entry, 'throws')) {
    // 8 and 11 list a type variable once more, with its bound.
    const type = subject.split(' extends ', 1)[0];
    // 21 and 25 list a described exception once more, with its annotations.
    const bare = type.slice(type.lastIndexOf(' ') + 1);
    const isListed = found.some((other) => other.type === type || other.type === bare);
    if (description !== null || !isListed) found.push({ type, description });
  }
  for (const type of declared) {
    if (!found.some((other) => lastName(other.type) === lastName(type))) found.push({ type, description: null });
  }
  return found;
}

export function listedTypes(htmls: string[]): string[] {
  return htmls.flatMap((html) => parseTypes(codeText(html)));
}

import { readFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { Properties, type PropertyNode } from 'properties-file/parser';
import { messageOf } from '../api/errors.js';
import { type Layer, problem, withEnvironment } from './setting.js';

const MEANINGFUL_ESCAPE = /^\\[\\tnrfu=:#! ]/;
const BAD_UNICODE_ESCAPE = /^(?!\s*[#!]).*(?<!\\)(\\\\)*\\u(?![\da-fA-F]{4})/;

/** A path as short as it can be said from the working folder. */
export function shownPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near === '' || near.startsWith('..') ? path : near;
}

function nodesOf(file: string): PropertyNode[] {
  let text = '';
  try {
    text = readFileSync(file, 'utf8');
    return new Properties(text).getProperties();
  } catch (error) {
    const line = text.split(/\r\n|\r|\n/).findIndex((candidate) => BAD_UNICODE_ESCAPE.test(candidate)) + 1;
    if (line === 0) throw problem({ source: shownPath(file) }, `cannot be read: ${messageOf(error)}`);
    const source = `${shownPath(file)}:${line}`;
    throw problem({ source }, '\\u must be followed by four hex digits. For a backslash, write \\\\.');
  }
}

/** Drops the spaces at the end, which nobody sees, but for an escaped one. */
function trimmed({ value, escapedValue }: PropertyNode): string {
  const visible = escapedValue.trimEnd();
  const kept = /(?<!\\)(\\\\)*\\$/.test(visible) ? 1 : 0;
  return value.slice(0, value.length - Math.max(0, escapedValue.length - visible.length - kept));
}

export function readPropertyFile(file: string): Layer {
  return nodesOf(file).flatMap((node) => {
    const source = `${shownPath(file)}:${node.startingLineNumber}`;
    if (/[\0\uFFFD]/.test(node.key + node.value))
      throw problem({ source }, 'this is not UTF-8. Save the file as UTF-8.');
    // The parser knows only ASCII spaces; text pasted from a web page has others.
    const key = node.key.trim();
    const value = /^[^\S\t-\r ]/.test(node.escapedValue) ? trimmed(node).trimStart() : trimmed(node);
    if ((key === '' && value === '') || /^[#!]/.test(key)) return [];
    const lostEscape = node.escapedValue.match(/\\./g)?.find((pair) => !MEANINGFUL_ESCAPE.test(pair));
    const written = node.escapedValue.includes('\\') ? node.escapedValue.trim() : undefined;
    return withEnvironment({ key, value, source, folder: dirname(file), lostEscape, written });
  });
}

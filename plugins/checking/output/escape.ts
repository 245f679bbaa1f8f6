import { printable } from '../../../src/index.js';

/** CI runners take `::` at the start of a line, and `##[` or `##vso[` anywhere in it, for a command. */
export function line(text: string): string {
  return `${printable(text).replace(/^(\s*:)(?=:)|#(?=#(?:vso)?\[)/g, '$& ')}\n`;
}

/** A code span, in which nothing is markup, a link or a mention. Its fence is longer than any run of backticks in it. */
export function code(text: string): string {
  if (text === '') return '';
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, gap] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return fence + gap + printable(text) + gap + fence;
}

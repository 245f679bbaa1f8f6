import { Parser } from 'htmlparser2';
import { withoutUnseen } from './text.js';

/** Deeper elements add only their text, so that the work stays linear. */
const MOST_DEPTH = 40;

interface Frame {
  name: string;
  attributes: Record<string, string>;
  pieces: string[];
  /** The items of a list, the rows of a table or the cells of a row. */
  parts: string[];
}

type Resolve = (href: string) => string | undefined;

const escapeText = (text: string): string =>
  text.replace(/[\\`*_[\]<>|~#]|&(?=#?\w+;)/g, '\\$&').replace(/^( ?\d+(?=[.)] )| ?(?=[-+] ))/, '$1\\');

const paragraph = (text: string): string => (text.trim() ? `\n\n${text.trim()}\n\n` : '');

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Emphasis must touch its text, so the spaces at either end stay outside. */
function around(text: string, open: string, close: string = open): string {
  if (!text.trim() || text.includes('\n\n')) return text;
  return `${text.startsWith(' ') ? ' ' : ''}${open}${text.trim()}${close}${text.endsWith(' ') ? ' ' : ''}`;
}

/** More backticks than `code` has in a row. */
function fenceFor(code: string, least: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));
}

function codeSpan(code: string): string {
  const fence = fenceFor(code, 1);
  return fence.length > 1 ? `${fence} ${oneLine(code)} ${fence}` : around(code.replace(/\s+/g, ' '), fence);
}

function codeBlock(code: string): string {
  const fence = fenceFor(code, 3);
  return code.trim() ? `\n\n${fence}\n${code.replace(/^\s*\n/, '').trimEnd()}\n${fence}\n\n` : '';
}

function list({ name, parts }: Frame, text: string): string {
  const items = parts.map((item, index) => {
    const marker = name === 'ol' ? `${index + 1}. ` : '- ';
    return marker + item.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);
  });
  return paragraph(`${text.trim()}\n\n${items.join('\n')}`);
}

function table({ parts: [head, ...rows] }: Frame, text: string): string {
  const rule = head?.replace(/(?:\\.|[^|])+/g, ' --- ');
  return paragraph(`${text.trim()}\n\n${[head, rule, ...rows].join('\n')}`);
}

function link(text: string, href: string | undefined, resolve: Resolve, prefix: string = ''): string {
  const url = href === undefined ? undefined : resolve(href);
  if (!url || !/^(?:https?|mailto):/.test(url)) return text;
  const target = url.replace(/[()<>\\ ]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
  return around(text, `${prefix}[`, `](${target})`);
}

function render(frame: Frame, resolve: Resolve): string {
  const { name, attributes } = frame;
  const text = frame.pieces.join('');
  if (CODE.test(name)) return name === 'pre' ? codeBlock(text) : codeSpan(text);
  if (/^(?:b|strong)$/.test(name)) return around(text, '**');
  if (/^(?:i|em|cite|dfn|var)$/.test(name)) return around(text, '*');
  if (/^h[1-6]$/.test(name)) return paragraph(`${'#'.repeat(Number(name[1]))} ${oneLine(text)}`);
  if (name === 'a') return link(text, attributes.href, resolve);
  if (name === 'img') return link(escapeText(attributes.alt ?? ''), attributes.src, resolve, '!');
  if (name === 'br') return '  \n';
  if (name === 'sup') return around(text, '^', '');
  if (name === 'ul' || name === 'ol') return list(frame, text);
  if (name === 'table') return table(frame, text);
  if (name === 'tr') return `| ${frame.parts.map(oneLine).join(' | ')} |`;
  if (name === 'blockquote') return paragraph(text.trim().replace(/^/gm, '> '));
  return /^(?:p|div|section|d[ldt]|hr|caption|li)$/.test(name) ? paragraph(text) : text;
}

const CODE = /^(?:pre|code|tt|kbd|samp)$/;
const HOLDERS = new Map(Object.entries({ li: /^[ou]l$/, tr: /^table$/, td: /^tr$/, th: /^tr$/ }));

/** Adds `text` with no more than one empty line, and no stray space, at the joint. */
function append({ pieces }: Frame, text: string): void {
  if (text.startsWith('\n\n')) {
    let last = '';
    while (last === '' && pieces.length > 0) last = (pieces.pop() as string).trimEnd();
    pieces.push(last, text);
    return;
  }
  const piece = /\s/.test(pieces.at(-1)?.at(-1) ?? '') ? text.replace(/^ +/, '') : text;
  if (piece) pieces.push(piece);
}

/** CommonMark, with GitHub's tables. Links are absolute, and text that looks like markup is escaped. */
export function markdown(html: string, resolve: Resolve): string | null {
  const root: Frame = { name: '', attributes: {}, pieces: [], parts: [] };
  const open = [root];
  const top = (): Frame => open[open.length - 1];
  let ignored = 0;
  // The parser reports text in pieces, and what needs escaping may span two.
  let pending = '';
  const flush = (): void => {
    if (CODE.test(top().name)) top().pieces.push(pending);
    else append(top(), escapeText(pending.replace(/\s+/g, ' ')));
    pending = '';
  };
  const parser = new Parser({
    onopentag(name, attributes): void {
      flush();
      if (name === 'br' && CODE.test(top().name)) top().pieces.push('\n');
      if (ignored > 0 || CODE.test(top().name) || open.length > MOST_DEPTH) ignored++;
      else open.push({ name, attributes, pieces: [], parts: [] });
    },
    ontext(text): void {
      pending += text;
    },
    onend: flush,
    onclosetag(): void {
      flush();
      if (ignored > 0) ignored--;
      else if (open.length > 1) {
        const frame = open.pop() as Frame;
        const holder = open.findLast(({ name }) => HOLDERS.get(frame.name)?.test(name));
        if (holder) holder.parts.push(render(frame, resolve).trim());
        else append(top(), render(frame, resolve));
      }
    },
  });
  parser.end(withoutUnseen(html));
  return root.pieces.join('').trim() || null;
}

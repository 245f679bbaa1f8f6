// What tools print: stack traces, the names in class files, and the addresses of sources and of Javadoc pages.
import { unescape as percentDecode } from 'node:querystring';
import { parameterListOf } from '../read/anchors.js';
import { readCode } from './code.js';
import { CONSTRUCTOR, pathOf, type Reading } from './Reading.js';
import { NAME } from './source.js';

const BINARY_NAME = `${NAME}(?:\\.${NAME})*`;
// A class loader and a module may stand before the class, and a hidden class has an address after it.
const FRAME = new RegExp(
  `^(?:at\\s+)?(?:[^\\s/(]*/){0,2}?(${BINARY_NAME})(?:/(?:0x)?[\\da-f]+)?\\.(${NAME}|<(?:cl)?init>)\\s*` +
    '(?:\\((?:[^\\s()]+\\.(?:java|kt|scala|groovy|clj)(?::\\d+)?|Native Method|Unknown Source(?::\\d+)?|[^\\s()]+:\\d+)\\)|(?<=^at\\s.*)(?:\\([^()]*)?$)',
  'u',
);
const THROWN = new RegExp(
  `^(?:Exception in thread "[^"]*"\\s+|(?:Caused by|Suppressed):\\s*|nested exception is\\s+)(${BINARY_NAME})|` +
    `^(${BINARY_NAME}(?:Exception|Error|Throwable))(?::(?!:)|\\s+at\\s)`,
  'u',
);
const FILE =
  /^((?:[^#?(]*[/\\])?[^\s#?(/\\]+)\.(?:html|java(?=:)|(?<=[/\\].*)(?:java|class))(?::\d+)*(?:\?[^#]*)?(?:#(.*))?$/;
const DESCRIBED = /^(?:\[*L(?=\p{Ll}[^;]*[./][^;]*;)([^;]+);(?:@[\da-f]+)?|([\w.$]+)@[\da-f]+)$/u;
const METHOD_DESCRIPTOR =
  /^(?:(?:Interface)?Method )?([\w/$]+)\."?([\w$<>]+)"?:?\(((?:\[*(?:[BCDFIJSZ]|L[^;]+;))*)\)[\w[/$;]+$/;
const PRIMITIVE_CODES: Record<string, string> = {
  B: 'byte',
  C: 'char',
  D: 'double',
  F: 'float',
  I: 'int',
  J: 'long',
  S: 'short',
  Z: 'boolean',
};
const MOST_PATH_SEGMENTS = 10;

/** A frame's method, or else its class. A lambda's body is named after the method that holds it. */
function readFrame(type: string, method: string): Reading[] {
  const owner = pathOf(type.split('.'));
  const name =
    method === CONSTRUCTOR ? method : method.replace(/^lambda\$([^$]+)\$.*/, '$1').replace(/^new$/, CONSTRUCTOR);
  return [
    { path: [...owner, { name, isCall: true }], wanted: 'member' },
    { path: owner, isSubstitute: true },
  ];
}

/** Nothing shows where the folders end and the packages begin, so each place is tried. */
function readPath(path: string, member: string): Reading[] {
  const segments = path.split(/[/\\]/).filter(Boolean).slice(-MOST_PATH_SEGMENTS);
  const isPackagePage = /^package-(?:summary|info)$/.test(segments.at(-1) ?? '');
  if (isPackagePage) segments[segments.length - 1] = '*';
  const starts = [...segments.keys()].filter((at) => segments.slice(at).every((it) => /^[^\d:][^:\s-]*$/.test(it)));
  // The bare name would match any namesake.
  const qualified =
    starts.length > 1 && !/^\p{Ll}.*\./u.test(segments[segments.length - 1]) ? starts.slice(0, -1) : starts;
  return qualified.flatMap((at) => readCode(segments.slice(at).join('.') + member));
}

function memberOfAnchor(encoded: string | undefined): string {
  const anchor = percentDecode(encoded ?? '');
  if (/^[^-(]+-.*-$|^[^-(]+--$/.test(anchor)) return `#${anchor.split('-', 1)[0]}(${parameterListOf(anchor)})`;
  // `method-summary` and its like are parts of the page.
  return /^[^-.(]+(?:\(|$)/.test(anchor) ? `#${anchor}` : '';
}

function parametersOf(descriptors: string): string[] {
  return Array.from(
    descriptors.matchAll(/(\[*)(?:L([^;]+);|(.))/g),
    ([, arrays, name, code]) => (name?.replace(/[/$]/g, '.') ?? PRIMITIVE_CODES[code]) + '[]'.repeat(arrays.length),
  );
}

/** Undefined where the text is no stack frame, class file name or address. */
export function readPasted(text: string): Reading[] | undefined {
  const thrown = THROWN.exec(text);
  if (thrown) return readCode(thrown[1] ?? thrown[2]);
  const frame = FRAME.exec(text);
  if (frame) return readFrame(frame[1], frame[2]);
  const method = METHOD_DESCRIPTOR.exec(text);
  if (method) return readPath(method[1], `#${method[2]}(${parametersOf(method[3]).join(',')})`);
  const described = DESCRIBED.exec(text);
  if (described) return readPath(described[1] ?? described[2], '');
  // The frames of Javadoc 8 and earlier put the page in the query.
  const file = FILE.exec(text.replace(/index\.html\?(?=.*\.html)/, ''));
  // `DTD.html` is a field.
  const asCode = /^\w+\.html$/.test(text) ? readCode(text) : [];
  if (file) return [...asCode, ...readPath(percentDecode(file[1]), memberOfAnchor(file[2]))];
  const [, path, member] = /^([\w.$@]+(?:\/[\w.$*]+)+)([#:(%].*)?$/.exec(text) ?? [];
  return path ? readPath(path, member ?? '') : undefined;
}

const LEADING_FLAGS = /^(?:\(\?[imsu]+\))+/;
/** A quoted run, a property, any other escape, or a bracket. */
const TOKEN = /\\Q(.*?)(?:\\E|$)|\\[pP]\{(\w+)\}|\\.|[[\]]/gs;

const POSIX_CLASSES = new Map([
  ['Lower', 'a-z'],
  ['Upper', 'A-Z'],
  ['Alpha', 'a-zA-Z'],
  ['Digit', '0-9'],
  ['Alnum', 'a-zA-Z0-9'],
  ['XDigit', '0-9a-fA-F'],
  ['Punct', '\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e'],
  ['Blank', ' \\t'],
  ['Space', '\\t-\\r '],
]);

/** JavaScript would read each of these as a plain letter. */
const ANCHORS = new Map([
  ['\\A', '(?<![^])'],
  ['\\z', '(?![^])'],
  ['\\Z', '(?=\\n?(?![^]))'],
]);

/** Valid with and without the Unicode flag, inside and outside brackets. */
function literal(text: string): string {
  return text.replace(/[^\w\x7f-\uffff]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/**
 * A JavaScript regular expression, with these parts of Java's dialect: leading flags such as `(?i)`, `\Q…\E`,
 * `\A`, `\z`, `\Z` and classes such as `\p{Alpha}`. Throws a SyntaxError.
 */
export function compilePattern(pattern: string): RegExp {
  const prefix = LEADING_FLAGS.exec(pattern)?.[0] ?? '';
  const flags = new Set(prefix.match(/[ims]/g));
  let inBrackets = false;
  const source = pattern.slice(prefix.length).replace(TOKEN, (token, quoted?: string, property?: string) => {
    if (quoted !== undefined) return literal(quoted);
    if (token.length === 1) inBrackets = token === '[';
    const members = POSIX_CLASSES.get(property ?? '');
    if (members && !inBrackets) return `[${token[1] === 'P' ? '^' : ''}${members}]`;
    if (members && token[1] === 'p') return members;
    if (/^\\[pP]/.test(token)) flags.add('u');
    if (/^\\[hHRGXe]$/.test(token)) throw new SyntaxError(`Invalid regular expression: ${token} is not supported`);
    return ANCHORS.get(token) ?? (/^\\[^a-zA-Z\d^$\\.*+?()[\]{}|/]$/.test(token) ? literal(token[1]) : token);
  });
  return new RegExp(source, [...flags].join(''));
}

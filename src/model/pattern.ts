const LEADING_FLAGS = /^(?:\(\?[imsu]+\))+/;
/** A quoted run, a property, any other escape, a bracket, or the start of an intersection. */
const TOKEN = /\\Q(.*?)(?:\\E|$)|\\[pP]\{\w+\}|\\.|[[\]]|&&(?=\[)/gs;
/** What stands for one character, and the possessive quantifier that may follow it. */
const ATOM = /(\[(?:\\.|[^\\\]])*\]|\\(?:[pP]\{[^}]*\}|x..|u....|.)|.)(?:([*+?]|\{\d+(?:,\d*)?\})\+)?/gsu;

const VERTICAL_SPACE = '\\n-\\r\\x85\\u2028\\u2029';

/** Java's character classes, by their escapes. An escape with a capital, such as `\H`, is the negation. */
const CLASSES = new Map([
  ['p{Lower}', 'a-z'],
  ['p{Upper}', 'A-Z'],
  ['p{Alpha}', 'a-zA-Z'],
  ['p{Digit}', '0-9'],
  ['p{Alnum}', 'a-zA-Z0-9'],
  ['p{XDigit}', '0-9a-fA-F'],
  ['p{Punct}', '\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e'],
  ['p{Blank}', ' \\t'],
  ['p{Space}', '\\t-\\r '],
  ['h', ' \\t\\xa0\\u1680\\u180e\\u2000-\\u200a\\u202f\\u205f\\u3000'],
  ['v', VERTICAL_SPACE],
]);

/** JavaScript would read each of these as a plain letter. */
const ESCAPES = new Map([
  ['\\A', '(?<![^])'],
  ['\\z', '(?![^])'],
  ['\\Z', '(?=\\n?(?![^]))'],
  ['\\R', `(?:\\r\\n|[${VERTICAL_SPACE}])`],
  ['\\e', '\\x1b'],
]);

function unsupported(what: string): never {
  throw new SyntaxError(`Invalid regular expression: ${what} is not supported`);
}

/** Valid with and without the Unicode flag, inside and outside brackets. */
function literal(text: string): string {
  return text.replace(/[^\w\x7f-\uffff]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

function translated(token: string, inBrackets: boolean): string {
  if (token === '&&' && inBrackets) unsupported('an intersection (&&)');
  if (!token.startsWith('\\')) return token;
  const members = CLASSES.get(token[1].toLowerCase() + token.slice(2));
  if (members) {
    const opposite = /[A-Z]/.test(token[1]);
    if (inBrackets) return opposite ? unsupported(`${token} in brackets`) : members;
    return `[${opposite ? '^' : ''}${members}]`;
  }
  if (/^\\[GX]$/.test(token)) unsupported(token);
  return ESCAPES.get(token) ?? (/^\\[^a-zA-Z\d^$\\.*+?()[\]{}|/]$/.test(token) ? literal(token[1]) : token);
}

/** A possessive run stops only at its upper bound, or where no more follows. No group is added, so numbers stay. */
function possessive(whole: string, atom: string, quantifier: string | undefined): string {
  if (quantifier === undefined) return whole;
  if (atom === ')') unsupported(`a possessive quantifier (${quantifier}+) after a group`);
  const most = quantifier === '?' ? '1' : /(\d+)\}/.exec(quantifier)?.[1];
  const exhausted = `${atom}${quantifier}(?!${atom})`;
  return most === undefined ? exhausted : `(?:${atom}{${most}}|${exhausted})`;
}

/**
 * A JavaScript regular expression, with these parts of Java's dialect: leading flags such as `(?i)`, `\Q…\E`, `\A`,
 * `\z`, `\Z`, `\R`, classes such as `\h` and `\p{Alpha}`, and possessive quantifiers. Throws a SyntaxError.
 */
export function compilePattern(pattern: string): RegExp {
  const prefix = LEADING_FLAGS.exec(pattern)?.[0] ?? '';
  const flags = new Set(prefix.match(/[ims]/g));
  let inBrackets = false;
  const source = pattern.slice(prefix.length).replace(TOKEN, (token, quoted?: string) => {
    if (quoted !== undefined) return literal(quoted);
    if (token.length === 1) inBrackets = token === '[';
    const text = translated(token, inBrackets);
    if (/^\\[pP]/.test(text)) flags.add('u');
    return text;
  });
  return new RegExp(source.replace(ATOM, possessive), [...flags].join(''));
}

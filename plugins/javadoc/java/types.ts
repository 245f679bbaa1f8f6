// The grammar of annotations and types. Each rule returns its source in one spelling, whatever the page's spacing.
import { isWord, Tokens } from './Tokens.js';

/** name: word { "." word } */
export function name(tokens: Tokens): string {
  let text = tokens.word();
  while (tokens.accept('.')) text += `.${tokens.word()}`;
  return text;
}

/** Older versions escape an apostrophe in a string, where the source had no need to. */
function respelled(token: string): string {
  return token.startsWith('"') ? token.replace(/\\(')|(\\.)/g, '$1$2') : token;
}

/** The arguments are constant expressions, so their brackets are all that needs to be understood. */
function annotationArguments(tokens: Tokens): string {
  let text = '';
  let depth = 0;
  let previous = '';
  do {
    const token = respelled(tokens.next());
    if (token === '(') depth++;
    else if (token === ')') depth--;
    text += previous === ',' || (isWord(previous) && isWord(token)) ? ` ${token}` : token;
    previous = token;
  } while (depth > 0);
  return text;
}

/** annotations: { "@" name [ "(" arguments ")" ] } */
export function annotations(tokens: Tokens): string[] {
  const found: string[] = [];
  while (tokens.peek() === '@' && tokens.peek(1) !== 'interface') {
    tokens.next();
    found.push(`@${name(tokens)}${tokens.peek() === '(' ? annotationArguments(tokens) : ''}`);
  }
  return found;
}

function annotationPrefix(tokens: Tokens): string {
  return tokens.peek() === '@' ? `${annotations(tokens).join(' ')} ` : '';
}

/** namedType: segment { "." segment };  segment: annotations word [ "<" type { "," type } ">" ] */
function namedType(tokens: Tokens): string {
  let text = '';
  for (;;) {
    text += annotationPrefix(tokens) + tokens.word();
    if (tokens.peek() === '<') text += `<${typeArguments(tokens).join(', ')}>`;
    if (!tokens.accept('.')) return text;
    text += '.';
  }
}

function angled(tokens: Tokens, rule: (tokens: Tokens) => string): string[] {
  if (!tokens.accept('<')) return [];
  const items = tokens.list(rule);
  tokens.expect('>');
  return items;
}

const typeArguments = (tokens: Tokens): string[] => angled(tokens, type);

/** dimensions: { annotations ( "[" "]" | "..." ) } */
function dimensions(tokens: Tokens): string {
  let text = '';
  while (tokens.peek() === '[' || tokens.peek() === '...' || tokens.peek() === '@') {
    if (tokens.peek() === '@') text += ` ${annotationPrefix(tokens)}`;
    if (tokens.accept('...')) return `${text}...`;
    tokens.expect('[');
    tokens.expect(']');
    text += '[]';
  }
  return text;
}

/** type: annotations ( "?" [ ( "extends" | "super" ) type ] | namedType dimensions ) */
export function type(tokens: Tokens): string {
  const prefix = annotationPrefix(tokens);
  if (tokens.accept('?')) {
    const bounded = tokens.peek() === 'extends' || tokens.peek() === 'super';
    return bounded ? `${prefix}? ${tokens.next()} ${tokens.list(type, '&').join(' & ')}` : `${prefix}?`;
  }
  const named = namedType(tokens);
  // Javadoc prints some uses of a type variable with its bounds: `T extends Comparable<T>[]` stands for `T[]`.
  if (tokens.accept('extends')) tokens.list(namedType, '&');
  return prefix + named + dimensions(tokens);
}

/** typeParameter: annotations word [ "extends" type { "&" type } ] */
function typeParameter(tokens: Tokens): string {
  const variable = annotationPrefix(tokens) + tokens.word();
  return tokens.accept('extends') ? `${variable} extends ${tokens.list(type, '&').join(' & ')}` : variable;
}

export const typeParameters = (tokens: Tokens): string[] => angled(tokens, typeParameter);

export function parseTypes(source: string): string[] {
  const tokens = new Tokens(source);
  const types = tokens.list(type);
  tokens.end();
  return types;
}

export interface TypeParts {
  /** Without annotations and arguments. */
  name: string;
  /** The type arguments of the innermost class. */
  arguments: string[];
  /** `[]` for each dimension, `...` included. */
  dimensions: string;
}

function parts(tokens: Tokens): TypeParts {
  const words: string[] = [];
  let lastArguments: string[];
  do {
    annotations(tokens);
    words.push(tokens.word());
    lastArguments = typeArguments(tokens);
  } while (tokens.accept('.'));
  let brackets = '';
  for (annotations(tokens); tokens.accept('...') || (tokens.accept('[') && tokens.accept(']')); annotations(tokens)) {
    brackets += '[]';
  }
  return { name: words.join('.'), arguments: lastArguments, dimensions: brackets };
}

/** Takes apart a type that is no wildcard. */
export const partsOf = (source: string): TypeParts => parts(new Tokens(source));

/** A type parameter's variable, and the name that it erases to. */
export function erasureOf(parameter: string): [variable: string, bound: string] {
  const tokens = new Tokens(parameter);
  return [parts(tokens).name, tokens.accept('extends') ? parts(tokens).name : 'java.lang.Object'];
}

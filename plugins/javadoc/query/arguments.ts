import { type Argument, LAMBDA, NULL, type Step, UNKNOWN } from './Reading.js';
import { NAME, withoutAnnotations } from './source.js';

export const PRIMITIVES = ['boolean', 'byte', 'short', 'char', 'int', 'long', 'float', 'double'];

const QUALIFIED = `${NAME}(?:\\.${NAME})*`;
const PARAMETER = new RegExp(`^(${QUALIFIED})((?:\\s*(?:\\[\\s*\\]|\\.\\.\\.))*)\\s*(${NAME})?((?:\\[\\])*)$`, 'u');
const CREATION = new RegExp(`^new\\s+(${QUALIFIED})\\s*(?:((?:\\[[^\\]]*\\])+)|\\([^()]*\\)$)`, 'u');
const CAST = new RegExp(`^\\((${QUALIFIED}(?:\\[\\])*)\\)\\s*[\\p{ID_Continue}"']`, 'u');
const VARIABLE_OR_CONSTANT = /(?:^|\.)\p{Ll}[^.]*$|(?:^|\.)[\p{Lu}\d_]{2,}$/u;

const LITERALS: [RegExp, string][] = [
  [/^[^(]*(?:\([^()]*\)\s*)?->|^[^(]*::/, LAMBDA],
  [/^""(?:\s*\+|$)|\+\s*""$/, 'java.lang.String'],
  [/^''$/, 'char'],
  [/^(?:true|false)$/, 'boolean'],
  [/^null$/, NULL],
  [/^-?(?:\d[\d_]*|0[xb][\da-f_]+)$/i, 'int'],
  [/^-?(?:\d[\d_]*|0[xb][\da-f_]+)l$/i, 'long'],
  [/^-?[\d.][\d_.]*(?:e-?\d+)?f$/i, 'float'],
  [/^-?[\d.][\d_.]*(?:e-?\d+)?d?$/i, 'double'],
  [/(?:\p{Lu}[^.]*|\])\.class$/u, 'java.lang.Class'],
];

const dimensionsOf = (text: string): string => '[]'.repeat(text.match(/\[|\.\.\./g)?.length ?? 0);

function readArgument(source: string): Argument {
  const text = withoutAnnotations(withoutAnnotations(source).replace(/^final\s+/, ''));
  const literal = LITERALS.find(([pattern]) => pattern.test(text));
  if (literal) return { value: literal[1] };
  const created = CREATION.exec(text);
  if (created) return { value: created[1] + dimensionsOf(created[2] ?? '') };
  const parameter = PARAMETER.exec(text);
  if (!parameter) return { value: CAST.exec(text)?.[1] ?? UNKNOWN };
  const [, type, brackets, name, moreBrackets] = parameter;
  const whole = type + dimensionsOf(brackets + moreBrackets);
  // `list` is a variable, or a type in the wrong case.
  const mayBeValue = !brackets && !name && VARIABLE_OR_CONSTANT.test(type) && !PRIMITIVES.includes(type);
  return { declared: whole.toLowerCase(), type: whole, value: mayBeValue ? UNKNOWN : undefined };
}

/** Undefined where the arguments are left out, as in `format(...)` or `format(`. */
export function readArguments(
  items: string[],
  isClosed: boolean,
  stepsOf: (source: string) => Step[] | undefined,
): Argument[] | undefined {
  const given = items.filter(Boolean);
  if (given.some((item) => /^(?:\.\.+|…|\*)$/.test(item)) || (given.length === 0 && !isClosed)) return undefined;
  return given.map((item) => {
    const argument = readArgument(item);
    return argument.value === UNKNOWN ? { ...argument, path: stepsOf(item) } : argument;
  });
}

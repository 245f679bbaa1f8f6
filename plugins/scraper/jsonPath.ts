// The part of JSONPath that names a place: $.data.items[*].tags[0], or just data.items.

/** A name, a place in a list (from its end if negative), or all of a list's or an object's values. */
type Step = string | typeof ALL;

const ALL = Symbol('*');
const MOST_STEPS = 100;
const STEP = /\.?\[\s*(?:(-?\d+|\*)|'([^']*)'|"([^"]*)")\s*\]|\.([^.[\]]+)/y;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

const parsed = new Map<string, Step[]>();

export function stepsOf(path: string): Step[] {
  const known = parsed.get(path);
  if (known) return known;
  const text = /^\$($|[.[])/.test(path) ? path.slice(1) : path.replace(/^\.?/, '.');
  const steps: Step[] = [];
  for (STEP.lastIndex = 0; STEP.lastIndex < text.length; ) {
    const [, index, single, double, name] = STEP.exec(text) ?? [];
    const step = index ?? single ?? double ?? name;
    if (step === undefined)
      throw new Error('must be a path such as $, data.items or $.links[0].href, without filters or ..');
    steps.push((index ?? name) === '*' ? ALL : step);
    if (steps.length > MOST_STEPS) throw new Error(`must be a path of at most ${MOST_STEPS} steps`);
  }
  parsed.set(path, steps);
  return steps;
}

function walk(value: unknown, steps: Step[]): unknown[] {
  if (steps.length === 0) return [value];
  if (typeof value !== 'object' || value === null) return [];
  const [step, ...rest] = steps;
  if (step === ALL) return Object.values(value).flatMap((child) => walk(child, rest));
  if (Array.isArray(value)) {
    if (!/^-?\d+$/.test(step)) return value.flatMap((child) => walk(child, steps));
    return value.at(Number(step)) === undefined ? [] : walk(value.at(Number(step)), rest);
  }
  if (Object.hasOwn(value, step)) return walk((value as Record<string, unknown>)[step], rest);
  // A name may hold a dot, as @odata.nextLink does.
  return typeof rest[0] === 'string' ? walk(value, [`${step}.${rest[0]}`, ...rest.slice(1)]) : [];
}

/** A name is looked for in each entry of a list. Nothing is found where the path does not exist. */
export function valuesAt(value: unknown, path: string): unknown[] {
  return walk(value, stepsOf(path));
}

/** A list at the path gives its entries, unless the path has already taken one apart. */
export function entriesAt(value: unknown, path: string): unknown[] {
  const values = valuesAt(value, path);
  return (stepsOf(path).at(-1) === ALL ? values : values.flat()).filter((entry) => entry !== null);
}

export const isRounded = (token: string): boolean => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));

/** As `JSON.parse`, but a whole number that a double would round, such as a 64-bit id, becomes a text. */
export function parseExactly(json: string): unknown {
  const value: unknown = JSON.parse(json);
  if (!/\d{16}/.test(json)) return value;
  return JSON.parse(json.replace(STRING_OR_NUMBER, (token) => (isRounded(token) ? `"${token}"` : token)));
}

/** Parses and prints JSON with every digit of its numbers. `change` sees each long one as a marked text. */
export function rewriteExactly(json: string, change: (value: unknown) => unknown): string {
  const marked = json.replace(STRING_OR_NUMBER, (token) =>
    isRounded(token) ? JSON.stringify(bigNumber(token)) : token,
  );
  return JSON.stringify(change(JSON.parse(marked))).replace(/"\\u0000(-?\d+)"/g, '$1');
}

/** What `rewriteExactly` prints as a number. */
export const bigNumber = (digits: string): string => `\0${digits}`;

const MOST_QUERY_LENGTH = 500;
const MOST_RESULTS = 1000;

/** The query or its limit makes no sense. */
export class QueryError extends Error {}

export interface Query {
  /** Empty for any type. */
  type: string;
  /** Undefined where only a type is named, and empty for all its members. */
  member?: string;
  fieldsOnly: boolean;
  /** Erased, in lower case; undefined for every overload. */
  parameters?: string[];
}

function withoutTypeArguments(text: string): string {
  let depth = 0;
  return text.replace(/<init>|[^<>]+|./gi, (piece) => {
    if (piece === '<') depth++;
    const kept = depth === 0 ? piece : '';
    if (piece === '>' && depth > 0) depth--;
    return kept;
  });
}

/** `final int [] counts` is `int[]`. */
function parameterType(text: string): string {
  const type = text
    .replace(/@[\w.]+|\bfinal\s/g, '')
    .replace(/\s*(?:\[\s*\]|\.\.\.)/g, '[] ')
    .replace(/\] +\[/g, '][');
  return type.trim().split(/\s/, 1)[0].toLowerCase();
}

/** query: [ type ] [ ( "#" | "::" | "%" ) member ] [ "(" parameters [ ")" ] ] */
export function parseQuery(text: string): Query {
  if (text.length > MOST_QUERY_LENGTH)
    throw new QueryError(`The query is longer than ${MOST_QUERY_LENGTH} characters.`);
  const [, head, listed] = /^([^(]*)(?:\(([^)]*))?/.exec(withoutTypeArguments(text)) as RegExpExecArray;
  const [, type, separator, member] = /^@?(.*?)(?:(#|::|%)(.*))?$/.exec(head.replace(/\s+/g, '')) as RegExpExecArray;
  if (!type && !member) throw new QueryError('The query names no type and no member. Try HashMap or String#replace.');
  const parameters = listed?.split(',').map(parameterType).filter(Boolean);
  return { type, member, fieldsOnly: separator === '%', parameters };
}

export function parseLimit(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const limit = /^\d+$/.test(text.trim()) ? Number(text) : 0;
  if (limit >= 1 && limit <= MOST_RESULTS) return limit;
  throw new QueryError(`The limit must be a whole number from 1 to ${MOST_RESULTS}.`);
}

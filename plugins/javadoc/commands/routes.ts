import { readFileSync } from 'node:fs';
import { parseLimit, parseQuery, QueryError } from '../lookup/query.js';
import { resultsOf } from '../lookup/results.js';
import type { NamedIndex } from './loadIndexes.js';

export interface Answer {
  status: number;
  type: string;
  body: string;
}

// The compiler leaves the page's files in the source folder.
const WEB = new URL('../../../../plugins/javadoc/web/', import.meta.url);

const FILES = new Map([
  ['/', ['index.html', 'text/html']],
  ['/search.js', ['search.js', 'text/javascript']],
  ['/search.css', ['search.css', 'text/css']],
]);

const json = (value: unknown, status = 200): Answer => ({
  status,
  type: 'application/json',
  body: JSON.stringify(value),
});

export const refusal = (status: number, error: string): Answer => json({ error }, status);

function lookUp(indexes: NamedIndex[], parameters: URLSearchParams): Answer {
  const name = parameters.get('javadoc');
  const text = parameters.get('query');
  if (!name || text === null) return refusal(400, `The parameter "${name ? 'query' : 'javadoc'}" is missing.`);
  const index = indexes.find((candidate) => candidate.name === name)?.index;
  if (!index) return refusal(404, `There is no Javadoc "${name}". /javadocs lists those there are.`);
  try {
    const limit = parseLimit(parameters.get('limit') ?? undefined);
    return json(resultsOf(index.search(parseQuery(text)), limit));
  } catch (error) {
    if (error instanceof QueryError) return refusal(400, error.message);
    throw error;
  }
}

export function route(indexes: NamedIndex[], { pathname, searchParams }: URL): Answer {
  if (pathname === '/index') return lookUp(indexes, searchParams);
  if (pathname === '/javadocs') return json(indexes.map(({ name, url, index }) => ({ name, url, ...index.size })));
  const [file, type] = FILES.get(pathname) ?? [];
  if (file) return { status: 200, type, body: readFileSync(new URL(file, WEB), 'utf8') };
  return refusal(404, 'There is no such route. Try /javadocs or /index?javadoc=NAME&query=QUERY.');
}

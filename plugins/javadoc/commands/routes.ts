import { readFileSync } from 'node:fs';
import { unescape as percentDecode } from 'node:querystring';
import { parseLimit, parseOffset, parseQuery, QueryError } from '../lookup/query.js';
import { resultsOf } from '../lookup/results.js';
import type { NamedIndex } from './loadIndexes.js';
import { localFile } from './localFiles.js';

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: string | Buffer;
}

// The compiler leaves the page's files in the source folder.
const WEB = new URL('plugins/javadoc/web/', import.meta.resolve('jspider/package.json'));

const FILES = new Map([
  ['/', ['index.html', 'text/html']],
  ['/search.js', ['search.js', 'text/javascript']],
  ['/card.js', ['card.js', 'text/javascript']],
  ['/search.css', ['search.css', 'text/css']],
]);

// A Javadoc's own scripts run, but as those of another origin, which cannot read the indexes.
const SANDBOX = "sandbox allow-scripts; default-src 'self' 'unsafe-inline' data:";

const json = (value: unknown, status = 200): Answer => ({
  status,
  headers: { 'content-type': 'application/json; charset=utf-8' },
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
    const offset = parseOffset(parameters.get('offset') ?? undefined);
    const matches = index.search(parseQuery(text));
    const answer = json(resultsOf(matches.slice(offset), limit));
    answer.headers['x-total-count'] = String(matches.length);
    return answer;
  } catch (error) {
    if (error instanceof QueryError) return refusal(400, error.message);
    throw error;
  }
}

async function fileOf(indexes: NamedIndex[], name: string, path: string): Promise<Answer> {
  const local = indexes.find((candidate) => candidate.name === name)?.local;
  if (!local) return refusal(404, `There is no local Javadoc "${name}".`);
  const file = await localFile(local.path, path);
  if (!file) return refusal(404, `${local.path} has no page "${path}".`);
  return { status: 200, headers: { 'content-type': file.type, 'content-security-policy': SANDBOX }, body: file.body };
}

export async function route(indexes: NamedIndex[], { pathname, searchParams }: URL): Promise<Answer> {
  if (pathname === '/index') return lookUp(indexes, searchParams);
  if (pathname === '/javadocs')
    return json(indexes.map(({ name, url, index, local }) => ({ name, url, ...index.size, root: local?.root })));
  const [, name, path] = /^\/files\/([^/]+)\/(.*)/.exec(pathname) ?? [];
  if (name) return fileOf(indexes, percentDecode(name), percentDecode(path) || 'index.html');
  const [file, type] = FILES.get(pathname) ?? [];
  if (file)
    return {
      status: 200,
      headers: { 'content-type': `${type}; charset=utf-8` },
      body: readFileSync(new URL(file, WEB), 'utf8'),
    };
  return refusal(404, 'There is no such route. Try /javadocs or /index?javadoc=NAME&query=QUERY.');
}

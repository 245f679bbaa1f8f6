import { type JavadocIndex, lookUp, parseQuery, type Result } from '../javadoc/lookup.js';
import { pageOf } from './paging.js';

function detailsOf(result: Result): (string | null | false)[] {
  if (!('owner' in result)) return [result.members.length > 0 && `Members:\n${result.members.join('\n')}`];
  return [
    ...result.parameters.map(({ name, description }) => description && `Parameter ${name}: ${description}`),
    result.returns && `Returns: ${result.returns}`,
    ...result.throws.map(({ type, description }) => `Throws ${type}${description ? `: ${description}` : ''}`),
  ];
}

/** A near match is only named, so that a typo does not cost the reader ten whole classes. */
function describe(result: Result): string {
  const { id, exact, signature, url, inheritedBy, deprecated, since, markdown, description } = result;
  if (!exact) return `## ${id} (near match)\n${signature}\n${url}`;
  const lines = [
    `## ${id}`,
    signature,
    url,
    inheritedBy && `Inherited by ${inheritedBy}`,
    deprecated && `Deprecated. ${deprecated.message ?? ''}`,
    since && `Since ${since}`,
    markdown ?? description,
    ...detailsOf(result),
  ];
  return lines.filter(Boolean).join('\n');
}

export function lookUpJavadoc(
  indexes: JavadocIndex[],
  query: string,
  limit: number | undefined,
  offset: number,
): string {
  return pageOf(lookUp(indexes, parseQuery(query), limit).map(describe).join('\n\n') || 'Nothing matches.', offset);
}

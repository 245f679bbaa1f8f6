import { type CommandContext, ConfigError, printable } from '../../../src/index.js';
import { parseLimit, parseQuery, type Query, QueryError } from '../lookup/query.js';
import { lookUp, type Result } from '../lookup.js';
import { loadJoined } from './loadIndexes.js';

const MOST_SUMMARY_LENGTH = 200;
const ADD_INDEX = "For what another library or the JDK declares, add that one's index with --out.";

function firstSentence(description: string): string {
  const [sentence] = description.split(/(?<=\.)\s|\n/, 1);
  return sentence.length > MOST_SUMMARY_LENGTH ? `${sentence.slice(0, MOST_SUMMARY_LENGTH)}…` : sentence;
}

function describe({ id, inheritedBy, exact, signature, deprecated, description, url }: Result): string {
  const remarks = [
    inheritedBy && `inherited by ${inheritedBy}`,
    deprecated && 'deprecated',
    !exact && 'near match',
  ].filter(Boolean);
  const details = [signature, firstSentence(description ?? ''), url].filter(Boolean);
  const lines = [remarks.length > 0 ? `${id}  (${remarks.join(', ')})` : id, ...details.map((line) => `    ${line}`)];
  return lines.map((line) => `${printable(line)}\n`).join('');
}

function readRequest({ args, options }: CommandContext): { query: Query; limit?: number } {
  try {
    return { query: parseQuery(args[0]), limit: parseLimit(options.limit as string | undefined) };
  } catch (error) {
    throw error instanceof QueryError ? new ConfigError(error.message) : error;
  }
}

export async function search(context: CommandContext): Promise<void> {
  const { query, limit } = readRequest(context);
  const results = lookUp(await loadJoined(context.crawls), query, limit);
  const text = context.options.json ? `${JSON.stringify(results, null, 2)}\n` : results.map(describe).join('\n');
  await context.print([text]);
  if (results.length === 0) context.fail(`Nothing matches "${context.args[0]}". ${ADD_INDEX}`);
}

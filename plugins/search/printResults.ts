import { type CommandContext, ConfigError, printable } from '../../src/index.js';
import { adviceOnIndex, hasIndex, prepareIndex, type SearchResult, search } from './lookup.js';

const USUAL_RESULTS = 10;
const MOST_RESULTS = 1000;

function limitOf(text: string | undefined): number {
  if (text === undefined) return USUAL_RESULTS;
  const limit = /^\d+$/.test(text.trim()) ? Number(text) : 0;
  if (limit >= 1 && limit <= MOST_RESULTS) return limit;
  throw new ConfigError(`--limit must be a whole number from 1 to ${MOST_RESULTS}.`);
}

/** Alone, `--no-parent` is a query. Beside other words it is more likely a mistyped option. */
function queryOf(words: string[]): string {
  const option = words.length > 1 && words.find((word) => /^--\w\S*$/.test(word));
  if (option) throw new ConfigError(`There is no option ${option}. To search for it, put the whole query in quotes.`);
  return words.join(' ');
}

function asText({ url, title, heading, snippet }: SearchResult): string {
  const name = title.startsWith(heading) ? title : `${title} › ${heading}`;
  const details = [url, snippet].filter(Boolean).map((line) => `    ${line}`);
  return [name, ...details].map((line) => `${printable(line)}\n`).join('');
}

export async function printResults({ args, options, crawls, log, print }: CommandContext): Promise<void> {
  const [query, limit] = [queryOf(args), limitOf(options.limit as string | undefined)];
  for (const { outDir, crawl } of crawls) {
    if (!hasIndex(outDir)) throw new ConfigError(`${outDir} holds no search index. ${await adviceOnIndex(crawl)}`);
    await prepareIndex(outDir, crawl, log);
  }
  const results = search([...new Set(crawls.map(({ outDir }) => outDir))], query, limit);
  await print([options.json ? `${JSON.stringify(results, null, 2)}\n` : results.map(asText).join('\n')]);
  if (results.length === 0 && !options.json) log.info('Nothing matches.');
}

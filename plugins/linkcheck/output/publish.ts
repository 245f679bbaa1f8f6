import { formatRecords, type PluginContext } from '../../../src/index.js';
import { baselineText } from '../baseline.js';
import type { Outcome } from '../findings.js';
import type { Config, Format } from '../settings.js';
import { annotations } from './github.js';
import { junit } from './junit.js';
import { markdown } from './markdown.js';
import { text } from './text.js';
import { counted } from './wording.js';

type Writer = (outcome: Outcome) => Iterable<string> | AsyncIterable<string>;

const CHUNK_LENGTH = 64 * 1024;

const WRITERS: Record<Format, Writer> = {
  text,
  junit,
  markdown,
  json: ({ findings }) =>
    formatRecords('json', async function* () {
      yield* findings;
    }),
  *github(outcome): Iterable<string> {
    yield* annotations(outcome);
    yield* text(outcome);
  },
  none: () => [],
};

const FILES: Record<string, Format> = { 'findings.json': 'json', 'findings.xml': 'junit', 'findings.md': 'markdown' };

async function* chunksOf(format: Format, outcome: Outcome): AsyncIterable<string> {
  let chunk = '';
  for await (const piece of WRITERS[format](outcome)) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk !== '') yield chunk;
}

/** Gives the verdict on the run, writes every file, and prints one format. */
export async function publish(outcome: Outcome, context: PluginContext<Config>): Promise<void> {
  const { config, crawl, output, print, fail } = context;
  const { size } = outcome.failing;
  if (size > 0) fail(`The link check failed on ${counted(size, config.fail.newOnly ? 'new URL' : 'URL')}.`);
  for (const [name, format] of Object.entries(FILES)) await output.write(name, chunksOf(format, outcome));
  await output.write('baseline.txt', baselineText(outcome.findings, crawl.baseUrl));
  const format = config.format ?? (process.env.GITHUB_ACTIONS === 'true' ? 'github' : 'text');
  await print(chunksOf(format, outcome));
}

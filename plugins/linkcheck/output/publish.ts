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
  *github(outcome) {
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

/** Resolves to false once the reader has seen enough, as `head` does. */
function print(chunk: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    process.stdout.write(chunk, (error?: NodeJS.ErrnoException | null) =>
      error && error.code !== 'EPIPE' ? reject(error) : resolve(!error),
    );
  });
}

/** Gives the verdict on the run, writes every file, and prints one format. */
export async function publish(outcome: Outcome, { config, crawl, output, fail }: PluginContext<Config>): Promise<void> {
  const { size } = outcome.failing;
  if (size > 0) fail(`The link check failed on ${counted(size, config.fail.newOnly ? 'new URL' : 'URL')}.`);
  for (const [name, format] of Object.entries(FILES)) await output.write(name, chunksOf(format, outcome));
  await output.write('baseline.txt', baselineText(outcome.findings, crawl.baseUrl));
  const format = config.format ?? (process.env.GITHUB_ACTIONS === 'true' ? 'github' : 'text');
  for await (const chunk of chunksOf(format, outcome)) if (!(await print(chunk))) break;
}

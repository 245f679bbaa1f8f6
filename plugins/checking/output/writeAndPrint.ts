import { basename } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { formatRecords, type PluginContext } from '../../../src/index.js';
import type { Format } from '../settings.js';

export type Texts = () => Iterable<string> | AsyncIterable<string>;

export interface Publication {
  /** As in "the link check". */
  name: string;
  /** `github` gives only the annotations. */
  formats: Record<Exclude<Format, 'none'>, Texts>;
  files: Record<string, Texts>;
}

const CHUNK_LENGTH = 64 * 1024;

export function jsonOf(records: () => Iterable<object>): Texts {
  return () =>
    formatRecords('json', async function* () {
      yield* records();
    });
}

async function* chunksOf(...parts: Texts[]): AsyncIterable<string> {
  let chunk = '';
  for (const texts of parts) {
    for await (const piece of texts()) {
      chunk += piece;
      if (chunk.length < CHUNK_LENGTH) continue;
      yield chunk;
      chunk = '';
      await nextTurn();
    }
  }
  if (chunk !== '') yield chunk;
}

/** Writes the files and prints one format. A run with errors replaces no file. */
export async function writeAndPrint(
  { name, formats, files }: Publication,
  { config, output, print, log, hasErrors }: PluginContext<{ format: Format | null }>,
): Promise<void> {
  const kept = (await hasErrors()) ? output.list().map((path) => basename(path)) : [];
  for (const [file, texts] of Object.entries(files)) {
    if (!kept.includes(file)) await output.write(file, chunksOf(texts));
  }
  if (kept.length > 0) log.warn(`The run had errors, so ${name}'s files are still those of the last run.`);
  const format = config.format ?? (process.env.GITHUB_ACTIONS === 'true' ? 'github' : 'text');
  if (format === 'none') return;
  await print(format === 'github' ? chunksOf(formats.github, formats.text) : chunksOf(formats[format]));
}

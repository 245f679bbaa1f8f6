import { statSync } from 'node:fs';
import { extname } from 'node:path';
import type { Plugin, PluginContext } from '../../api/plugin.js';
import type { Crawl } from '../../api/records.js';
import { formatRecords, type RecordFormat } from './formatRecords.js';
import { recordsOf } from './recordsOf.js';

export interface RecordFileConfig {
  collection: string;
  filename: string | null;
  /** For `csv` only. */
  bom?: boolean;
}

const BOM = { format: Boolean, default: false, doc: 'Whether the file starts with a byte order mark, as Excel needs.' };
/** Names the files that hold a failed run's records, which are not worth keeping. */
const FAILED_FILES = 'files.failed';

async function holds(crawl: Crawl, collection: string, field: string, value: unknown): Promise<boolean> {
  for await (const record of crawl.records(collection)) if (record[field] === value) return true;
  return false;
}

/** A failed check leaves the records good, as findings are, unless their plugin says otherwise in `NAME.failed`. */
async function hasFailed({ crawl, config, hasErrors }: PluginContext<RecordFileConfig>): Promise<boolean> {
  return (await hasErrors()) || holds(crawl, `${config.collection}.failed`, 'run', crawl.run);
}

async function isGood(name: string, { crawl, output }: PluginContext<RecordFileConfig>): Promise<boolean> {
  const size = statSync(output.claim(name), { throwIfNoEntry: false })?.size ?? 0;
  return size > 0 && !(await holds(crawl, FAILED_FILES, 'name', name));
}

async function write(name: string, format: RecordFormat, context: PluginContext<RecordFileConfig>): Promise<void> {
  const { config, crawl, output, log } = context;
  let count = 0;
  async function* counted(): AsyncIterable<object> {
    count = 0;
    for await (const record of recordsOf(crawl, config.collection)) {
      count++;
      yield record;
    }
  }
  async function* content(): AsyncIterable<string> {
    if (config.bom) yield '\ufeff';
    yield* formatRecords(format, counted);
  }
  const path = await output.write(name, content());
  if (count === 0) log.warn(`${path} is empty: this crawl has no "${config.collection}" records.`);
  else log.info(`Wrote ${count} ${count === 1 ? 'record' : 'records'} to ${path}`);
}

/** A plugin that writes one collection to a file: whole, from the store, so a resumed crawl repeats nothing. */
export function recordFilePlugin(format: RecordFormat): Plugin<RecordFileConfig> {
  const nameOf = ({ collection, filename }: RecordFileConfig): string => filename ?? `${collection}.${format}`;
  return {
    name: format,
    config: {
      collection: { format: String, default: 'resources', doc: "resources, links, or a plugin's collection." },
      filename: { format: String, default: null, doc: `In the output folder. Left out: <collection>.${format}.` },
      ...(format === 'csv' && { bom: BOM }),
    },

    start({ config, output }): void {
      // Somebody else's file is refused now, and not after the crawl.
      output.claim(nameOf(config));
    },

    async finish(context): Promise<void> {
      const name = nameOf(context.config);
      const beside = `${name.slice(0, name.length - extname(name).length)}.failed${extname(name)}`;
      const failed = await hasFailed(context);
      if (failed && (await isGood(name, context))) {
        context.log.warn(`This run failed, so ${name} stays as it was. The run's own records go to ${beside}.`);
        return write(beside, format, context);
      }
      await write(name, format, context);
      context.output.remove(beside);
      if (failed) context.emit(FAILED_FILES, { name });
    },
  };
}

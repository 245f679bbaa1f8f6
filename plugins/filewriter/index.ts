import { appendFileSync } from 'node:fs';
import { describeEvent, EVENT_TYPES, type Plugin, type PluginContext, type SpiderEvent } from '../../src/index.js';
import { hasContent, placeFile } from './placeFile.js';

interface Config {
  filename: string;
}

const CHUNK_LENGTH = 64 * 1024;

/** For each run, the function that moves its log into the place of an earlier one, or beside it. */
const placings = new WeakMap<PluginContext<Config>, () => Promise<void>>();

const lineOf = (event: SpiderEvent): string => `${describeEvent(event)}\n`;

/** An earlier process may have died between a commit and its lines, so its part is written anew from the store. */
async function* earlierLines({ resumed, storedEvents }: PluginContext<Config>): AsyncIterable<string> {
  let chunk = '';
  for await (const event of resumed ? storedEvents() : []) {
    chunk += lineOf(event);
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

const filewriter: Plugin<Config> = {
  name: 'filewriter',
  config: { filename: { format: String, default: 'filewriter.out', doc: 'The file, relative to the output folder.' } },

  async listen(events, context): Promise<void> {
    const { config, output, resumed, crawl } = context;
    const hasEarlier = hasContent(output.claim(config.filename)) && !(resumed && crawl.run === 1);
    let path = await output.write(hasEarlier ? `${config.filename}.part` : config.filename, earlierLines(context));
    let unwritten = '';
    const flush = (): void => {
      const text = unwritten;
      unwritten = '';
      if (text !== '') appendFileSync(path, text);
    };
    events.onIdle(flush);
    if (hasEarlier) {
      placings.set(context, async () => {
        placings.delete(context);
        path = await placeFile(path, config.filename, context);
      });
      // A run that fails calls no `finish`.
      events.on('SpideringSummary', ({ summary }) => summary.outcome !== 'interrupted' && placings.get(context)?.());
    }
    for (const type of EVENT_TYPES) {
      events.on(type, (event) => {
        unwritten += lineOf(event);
      });
    }
  },

  async finish(context): Promise<void> {
    await placings.get(context)?.();
  },
};

export default filewriter;

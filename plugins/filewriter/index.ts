import { appendFileSync } from 'node:fs';
import { describeEvent, EVENT_TYPES, type Plugin, type PluginContext, type SpiderEvent } from '../../src/index.js';

interface Config {
  filename: string;
}

const CHUNK_LENGTH = 64 * 1024;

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
    const path = await context.output.write(context.config.filename, earlierLines(context));
    let unwritten = '';
    const flush = (): void => {
      const text = unwritten;
      unwritten = '';
      if (text !== '') appendFileSync(path, text);
    };
    events.onIdle(flush);
    for (const type of EVENT_TYPES) {
      events.on(type, (event) => {
        unwritten += lineOf(event);
      });
    }
  },
};

export default filewriter;

import { describeEvent, EVENT_TYPES, type Plugin, type SpiderEvent } from '../../src/index.js';
import { LogFile } from './LogFile.js';

interface Config {
  filename: string;
}

const filewriter: Plugin<Config> = {
  name: 'filewriter',
  config: { filename: { format: String, default: 'filewriter.out', doc: 'The file, relative to the output folder.' } },

  async listen(events, context): Promise<void> {
    const file = await LogFile.open(context.config.filename, events, context);
    const write = (event: SpiderEvent): void => file.add(`${describeEvent(event)}\n`);
    for await (const event of context.resumed ? context.storedEvents() : []) write(event);
    for (const type of EVENT_TYPES) events.on(type, write);
  },

  finish: LogFile.finish,
};

export default filewriter;

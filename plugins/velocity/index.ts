import { ConfigError, type Plugin } from '../../src/index.js';
import { LogFile } from '../filewriter/LogFile.js';
import { DUMP_TEMPLATE, renderDump, writeDump } from './dump.js';
import { loadTemplates } from './templates.js';
import { trace } from './trace.js';

interface Config {
  templatefolder: string;
  trace: { write: boolean; filename: string };
  dump: { write: boolean; filename: string };
}

const velocity: Plugin<Config> = {
  name: 'velocity',
  config: {
    templatefolder: { format: String, default: 'velocity', doc: "A folder in the configuration's plugins folder." },
    trace: {
      write: { format: Boolean, default: true, doc: 'Whether each event is rendered.' },
      filename: { format: String, default: 'velocity-trace.out', doc: 'The file, relative to the output folder.' },
    },
    dump: {
      write: { format: Boolean, default: false, doc: 'Whether dump.vm is rendered at the end.' },
      filename: { format: String, default: 'velocity-dump.out', doc: 'The file, relative to the output folder.' },
    },
  },

  async listen(events, context): Promise<void> {
    const { config, configDirs } = context;
    const templates = loadTemplates(configDirs, config.templatefolder);
    if (config.dump.write && !templates.has(DUMP_TEMPLATE)) {
      throw new ConfigError(
        `dump.write is true, but the template folder "${config.templatefolder}" has no ${DUMP_TEMPLATE}.`,
      );
    }
    if (config.trace.write) await trace(events, context, templates, config.trace.filename);
  },

  work: renderDump,

  async finish(context): Promise<void> {
    const { dump, templatefolder } = context.config;
    if (dump.write) await writeDump(context, loadTemplates(context.configDirs, templatefolder), dump.filename);
    await LogFile.finish(context);
  },
};

export default velocity;

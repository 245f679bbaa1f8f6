import type { Terminal } from '../../engine/Feature.js';
import { ConfigurationFactory } from '../library/ConfigurationFactory.js';
import { abortOnSignals, exitCodeOf } from './exit.js';
import { defineOption } from './options.js';
import { terminalLog } from './terminal.js';

export const TERMINAL: Terminal = {
  defineOption,
  settingsWith: (overrides) => ConfigurationFactory.getConfiguration().resolve({ overrides }),
  log: terminalLog,
  abortOnSignals,
  endInterrupted(signal): void {
    process.exitCode = exitCodeOf(signal.reason);
  },
};

import type { ConfigSchema } from '../../src/index.js';
import { type CheckConfig, SETTINGS } from '../checking/settings.js';

const FAIL_LEVELS = ['broken', 'unverifiable', 'never'] as const;

export type FailLevel = (typeof FAIL_LEVELS)[number];

export interface Config extends CheckConfig {
  fail: { internal: FailLevel; external: FailLevel; newOnly: boolean };
}

export const schema: ConfigSchema = {
  external: { format: Boolean, default: true, doc: 'Whether links to other sites are checked.' },
  ignore: SETTINGS.ignore,
  baseline: SETTINGS.baseline,
  format: SETTINGS.format,
  fail: {
    internal: { format: [...FAIL_LEVELS], default: 'broken', doc: 'What fails the run, of links to the base site.' },
    external: { format: [...FAIL_LEVELS], default: 'broken', doc: 'What fails the run, of links to other sites.' },
    newOnly: SETTINGS.newOnly,
  },
};

import type { SettingSchema } from '../../src/index.js';

const FORMATS = ['text', 'json', 'junit', 'markdown', 'github', 'none'] as const;

export type Format = (typeof FORMATS)[number];

/** The settings that the link check and the audit both have. */
export interface CheckConfig {
  external: boolean;
  ignore: string[];
  baseline: string | null;
  format: Format | null;
}

export const SETTINGS = {
  ignore: {
    format: 'regexes',
    default: [],
    doc: 'Patterns, separated by spaces or commas, of URLs that are not checked.',
  },
  baseline: { format: 'path', default: null, doc: 'A file of known findings. Without it, the previous run is used.' },
  format: { format: [...FORMATS], default: null, doc: 'What is printed: text, or github in GitHub Actions.' },
  newOnly: { format: Boolean, default: false, doc: 'Whether only new findings fail the run.' },
} satisfies Record<string, SettingSchema>;

import { SECRET, text } from '../../config/schema.js';
import { generalSection } from '../../config/sections.js';

/** Starting points beside the base URL. */
export interface InputSettings {
  /** `-` is standard input. */
  file: string | null;
  column: string | null;
  urls: string[];
}

export const INPUT = generalSection({
  keys: {
    'jspider.input.file': text(
      null,
      'A [list of starting points](crawling.md#a-list-of-urls), or `-` for standard input.',
      {
        format: 'path',
      },
    ),
    'jspider.input.column': text(
      null,
      "The list's [column of URLs](crawling.md#the-file), by heading or by number from 1.",
    ),
    'jspider.input.urls': text(null, 'Further starting points, with spaces between them.', SECRET),
  },
  read(values, { isOneStart }): InputSettings {
    if (isOneStart) return { file: null, column: null, urls: [] };
    return {
      file: values.setting('jspider.input.file')?.value === '-' ? '-' : values.get('jspider.input.file'),
      column: values.get('jspider.input.column'),
      urls: values.get('jspider.input.urls')?.match(/\S+/g) ?? [],
    };
  },
});

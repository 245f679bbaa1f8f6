import { flag } from '../../config/schema.js';
import { siteSection } from '../../config/sections.js';

export const SITE_TRAPS = siteSection({
  keys: {
    'site.traps.judge': flag(
      null,
      'Whether URLs that bring nothing new are left out. True unless `site.traps.queries` is set.',
    ),
  },
  read: (values): { judges: boolean } => ({
    judges: values.get('site.traps.judge') ?? !values.setting('site.traps.queries'),
  }),
  scope: ({ judges }) => judges,
});

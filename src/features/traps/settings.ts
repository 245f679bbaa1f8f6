import { flag } from '../../config/schema.js';
import { siteSection } from '../../config/sections.js';

export const JUDGE_KEY = 'site.traps.judge';

export const SITE_TRAPS = siteSection({
  keys: {
    'site.traps.judge': flag(true, 'Whether URLs that bring nothing new are left out.'),
  },
  read: (values): { judges: boolean } => ({
    judges: values.get('site.traps.judge'),
  }),
  scope: ({ judges }) => judges,
});

import { serverUrl } from '../../config/constraints.js';
import { between } from '../../config/formats.js';
import { DEFAULT_LEASE_MS } from '../../config/generalSettings.js';
import { SECRET, text, whole } from '../../config/schema.js';
import { generalSection } from '../../config/sections.js';
import { LONGEST_TIMER_MS } from '../../model/timers.js';

export const CLUSTER = generalSection({
  keys: {
    'jspider.cluster.url': text(null, 'A `redis://` URL: share this crawl with other machines.', {
      ...SECRET,
      constraint: serverUrl('redis', 'rediss'),
    }),
    'jspider.cluster.lease': whole(
      DEFAULT_LEASE_MS,
      between(500, LONGEST_TIMER_MS),
      "The time after which a silent machine's work goes to the others.",
    ),
  },
  read: (values, { isTemporary }): { url: string | null } => ({
    url: isTemporary ? null : values.get('jspider.cluster.url'),
  }),
  storage: (values) => ({ leaseMs: values.get('jspider.cluster.lease') }),
});

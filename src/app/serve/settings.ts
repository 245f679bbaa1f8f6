import { between } from '../../config/formats.js';
import { whole } from '../../config/schema.js';
import { generalSection } from '../../config/sections.js';

export interface Limits {
  jobs: number;
  scrapes: number;
  queue: number;
  bodyBytes: number;
  diskBytes: number;
  expiryMs: number;
}

export const SERVE = generalSection({
  keys: {
    'jspider.serve.jobs': whole(
      8,
      between(1, 256),
      'For [`serve`](serve.md#limits): the crawls and batches at once, and the maps.',
    ),
    'jspider.serve.scrapes': whole(64, between(1, 10_000), 'The single pages and files at once.'),
    'jspider.serve.queue': whole(1000, between(0), 'How many of each may wait.'),
    'jspider.serve.body.max': whole(
      32 * 2 ** 20,
      between(1),
      'The most bytes of a request (32 MiB). JSON may have 2 MiB.',
    ),
    'jspider.serve.disk.max': whole(
      10 * 2 ** 30,
      between(1),
      'The most bytes that jobs and screenshots take (10 GiB).',
    ),
    'jspider.serve.expiry': whole(86_400_000, between(1), 'The time for which a finished job is kept (a day).'),
  },
  read: (values): Limits => ({
    jobs: values.get('jspider.serve.jobs'),
    scrapes: values.get('jspider.serve.scrapes'),
    queue: values.get('jspider.serve.queue'),
    bodyBytes: values.get('jspider.serve.body.max'),
    diskBytes: values.get('jspider.serve.disk.max'),
    expiryMs: values.get('jspider.serve.expiry'),
  }),
});

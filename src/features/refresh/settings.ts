import { between } from '../../config/formats.js';
import { whole } from '../../config/schema.js';
import { generalSection } from '../../config/sections.js';

export const REFRESH = generalSection({
  keys: {
    'jspider.refresh.loss.max': whole(
      20,
      between(0, 100),
      'The percentage that a refresh [may lose](refreshing.md#too-great-a-loss).',
    ),
  },
  read: (values): { lossMax: number } => ({ lossMax: values.get('jspider.refresh.loss.max') }),
});

import { between } from '../../config/formats.js';
import { whole } from '../../config/schema.js';
import { generalSection } from '../../config/sections.js';

export const REFRESH = generalSection({
  keys: {
    'jspider.refresh.loss.max': whole(
      20,
      between(0, 100),
      'The percentage of its pages, or of its records, that a refresh may lose. Five may always go.',
    ),
  },
  read: (values): { lossMax: number } => ({ lossMax: values.get('jspider.refresh.loss.max') }),
});

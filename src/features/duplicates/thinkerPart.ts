import type { ThinkerPart } from '../../thinkers/ThinkerPart.js';

export default {
  inspect({ task }, parseResult): void {
    if (task.returnsBody) parseResult.needsExamining = true;
  },
} satisfies ThinkerPart;

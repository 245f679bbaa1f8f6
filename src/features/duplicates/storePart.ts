import type { StorePart } from '../../store/frontier/StorePart.js';
import { DuplicateIndex } from './DuplicateIndex.js';
import { markDuplicates } from './markDuplicates.js';

export default (): StorePart => {
  const index = new DuplicateIndex();
  return {
    commands: { mark: ({ unit }) => markDuplicates(unit, index) },
    async settle({ unit, visited, afterwards }): Promise<void> {
      // The end of a refresh may take a response back.
      if (unit.state.run === 1) afterwards.push(() => index.note(visited));
    },
  };
};

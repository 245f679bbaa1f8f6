import { NoiseJudge, type Refetched, type Suspect } from '../../store/frontier/NoiseJudge.js';
import type { StorePart, StorePartHost } from '../../store/frontier/StorePart.js';
import { DuplicateIndex } from './DuplicateIndex.js';
import { DuplicateMarker } from './DuplicateMarker.js';

export default ({ setup }: StorePartHost<{ keepsContent: boolean }>): StorePart => {
  const index = new DuplicateIndex();
  return {
    commands: {
      async mark({ unit }, samples: Refetched[]): Promise<Suspect[]> {
        const judge = new NoiseJudge(unit);
        for (const sample of samples) await judge.learn(sample);
        await new DuplicateMarker(unit, judge, setup.keepsContent).mark(index);
        return judge.suspects;
      },
    },
    async settle({ unit, visited, afterwards }): Promise<void> {
      // The end of a refresh may take a response back.
      if (unit.state.run === 1) afterwards.push(() => index.note(visited));
    },
  };
};

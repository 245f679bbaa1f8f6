import type { StorePart } from '../../store/frontier/StorePart.js';
import { DuplicateSurvey } from './DuplicateSurvey.js';
import { foldDuplicates } from './foldDuplicates.js';

export default (): StorePart => {
  const survey = new DuplicateSurvey();
  return {
    commands: { fold: ({ unit }) => foldDuplicates(unit, survey) },
    async settle({ unit, visited, afterwards }): Promise<void> {
      // The end of a refresh may take a response back.
      if (unit.state.run === 1) afterwards.push(() => survey.note(visited));
    },
  };
};

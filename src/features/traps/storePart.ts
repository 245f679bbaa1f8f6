import type { StorePart } from '../../store/frontier/StorePart.js';
import { TrapCheck } from './TrapCheck.js';

export default (): StorePart => {
  const check = new TrapCheck();
  return {
    async visited({ unit, afterwards }, visits): Promise<void> {
      const observations = await check.learn(unit, visits);
      afterwards.push(() => check.remember(observations));
    },
    budgets: (unit, rows) => check.budgetsOf(unit, rows),
  };
};

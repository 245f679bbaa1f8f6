import type { RuleAnswer } from '../../../api/rule.js';

export function ignoreIf(condition: boolean, reason: string): RuleAnswer {
  return condition ? { verdict: 'ignore', reason } : undefined;
}

export function forbidIf(condition: boolean, reason: string): RuleAnswer {
  return condition ? { verdict: 'forbidden', reason } : undefined;
}

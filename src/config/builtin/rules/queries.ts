import type { Rule, RuleAnswer } from '../../../api/rule.js';
import { ignoreIf } from './answers.js';

function parameterCount(url: string): number {
  return url.includes('?') ? new URL(url).searchParams.size : 0;
}

export const noUrlParams: Rule = {
  name: 'NoURLParams',
  decide: ({ url }): RuleAnswer => ignoreIf(parameterCount(url) > 0, 'it has query parameters'),
};

export const maxNumberOfUrlParams: Rule<{ max: number }> = {
  name: 'MaxNumberOfURLParams',
  config: { max: { format: 'nat', default: null, required: true, doc: 'The most query parameters.' } },
  decide: ({ url }, { max }): RuleAnswer => ignoreIf(parameterCount(url) > max, `more than ${max} query parameters`),
};

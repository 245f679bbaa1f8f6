import type { Rule, RuleAnswer } from '../../../api/rule.js';
import { HTML_TYPES } from '../../../model/types.js';
import { ignoreIf } from './answers.js';

export const acceptAll: Rule = { name: 'AcceptAll', decide: (): RuleAnswer => 'accept' };

export const rejectAll: Rule = { name: 'RejectAll', decide: (): RuleAnswer => ignoreIf(true, 'it ignores everything') };

export const baseSiteOnly: Rule = {
  name: 'BaseSiteOnly',
  decide: ({ baseSite }): RuleAnswer => ignoreIf(!baseSite, 'not on the base site'),
};

export const baseUrlOnly: Rule = {
  name: 'BaseURLOnly',
  // The hops of a base URL that redirects have depth 0 on the base site.
  decide: ({ url, baseUrl, depth, referrer, baseSite }): RuleAnswer =>
    ignoreIf(url !== baseUrl && !(depth === 0 && referrer === null && baseSite), 'not the base URL'),
};

export const internallyReferencedOnly: Rule = {
  name: 'InternallyReferencedOnly',
  decide: ({ internal }): RuleAnswer => ignoreIf(!internal, 'linked only from another site') ?? 'accept',
};

export const externallyReferencedOnly: Rule = {
  name: 'ExternallyReferencedOnly',
  decide: ({ internal, referrer }): RuleAnswer =>
    ignoreIf(internal && referrer !== null, 'linked only from its own site') ?? 'accept',
};

export const maxResourcesPerSite: Rule<{ max: number }> = {
  name: 'MaxResourcesPerSite',
  config: { max: { format: 'nat', default: null, required: true, doc: 'The most resources to fetch from one site.' } },
  decide: ({ acceptedOnSite }, { max }): RuleAnswer =>
    ignoreIf(acceptedOnSite >= max, `more than ${max} resources on this site`),
};

export const onlyHttpProtocol: Rule = {
  name: 'OnlyHttpProtocol',
  decide: ({ url }): RuleAnswer => ignoreIf(!/^https?:/.test(url), 'not an http or https URL'),
};

export const textHtmlMimeTypeOnly: Rule = {
  name: 'TextHtmlMimeTypeOnly',
  decide: ({ mime }): RuleAnswer => ignoreIf(mime !== null && !HTML_TYPES.includes(mime), `${mime} is not HTML`),
};

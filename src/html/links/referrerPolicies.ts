import type { NamedPolicies } from '../../model/referer.js';
import { Mark } from './html/codes.js';
import { type MarkedLinks, namesUrls } from './MarkedLinks.js';
import type { Marks } from './Marks.js';

const NONE: NamedPolicies = { page: [], links: [] };

export function policiesIn(marks: Marks, linksOf: () => MarkedLinks): NamedPolicies {
  if (marks.core.policyCount() === 0) return NONE;
  const policies: NamedPolicies = { page: [], links: [] };
  const links = linksOf();
  for (let index = 0; index < marks.count; index++) {
    if (marks.type(index) === Mark.PAGE_POLICY) policies.page.push(marks.text(index));
    if (marks.type(index) !== Mark.TAG_POLICY) continue;
    const value = marks.text(index);
    for (let other = marks.extra(index); other < index; other++) {
      for (const { href } of namesUrls(marks.type(other)) ? links.spansOf(other) : []) {
        const target = links.resolve(href);
        if (typeof target !== 'string') policies.links.push([target.url, value]);
      }
    }
  }
  return policies;
}

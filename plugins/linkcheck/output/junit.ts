import { escapeXml } from '../../../src/index.js';
import type { Finding, Outcome } from '../findings.js';
import { totalsOf, verdictOf } from './wording.js';

function testCase(finding: Finding, outcome: Outcome): string {
  const { show, failing } = outcome;
  const tag = failing.has(finding) ? 'failure' : 'skipped';
  const message = escapeXml(`${verdictOf(finding, outcome)}: ${show(finding.reason)}`);
  const places = finding.referrers.map(({ url, file, line, text }) =>
    escapeXml(`${file ?? show(url)}${line === null ? '' : `:${line}`} ${text}`.trimEnd()),
  );
  return `    <testcase classname="links" name="${escapeXml(show(finding.url))}">
      <${tag} message="${message}">${places.join('\n')}</${tag}>
    </testcase>\n`;
}

/** A case for each finding, and one that passes: some readers take a suite with no case for an error. */
export function* junit(outcome: Outcome): Iterable<string> {
  const { findings, failing } = outcome;
  const counts = `tests="${findings.length + 1}" failures="${failing.size}" errors="0"`;
  yield `<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="linkcheck" ${counts} skipped="${findings.length - failing.size}">
    <testcase classname="links" name="all other links">
      <system-out>${escapeXml(totalsOf(outcome))}</system-out>
    </testcase>\n`;
  for (const finding of findings) yield testCase(finding, outcome);
  yield '  </testsuite>\n</testsuites>\n';
}

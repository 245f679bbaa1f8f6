import { escapeXml } from '../../../src/index.js';

export interface TestCase {
  classname: string;
  name: string;
  /** A case that does not fail the run is marked as skipped. */
  fails: boolean;
  message: string;
  places: string[];
}

export interface Suite {
  name: string;
  cases: TestCase[];
  /** A case that passes: some readers take a suite with no case for an error. */
  rest: Pick<TestCase, 'classname' | 'name' | 'message'>;
}

export function* junitSuite({ name, cases, rest }: Suite): Iterable<string> {
  const failures = cases.filter(({ fails }) => fails).length;
  const counts = `tests="${cases.length + 1}" failures="${failures}" errors="0"`;
  yield `<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="${name}" ${counts} skipped="${cases.length - failures}">
    <testcase classname="${rest.classname}" name="${rest.name}">
      <system-out>${escapeXml(rest.message)}</system-out>
    </testcase>\n`;
  for (const { classname, name, fails, message, places } of cases) {
    const tag = fails ? 'failure' : 'skipped';
    yield `    <testcase classname="${classname}" name="${escapeXml(name)}">
      <${tag} message="${escapeXml(message)}">${places.map((place) => escapeXml(place)).join('\n')}</${tag}>
    </testcase>\n`;
  }
  yield '  </testsuite>\n</testsuites>\n';
}

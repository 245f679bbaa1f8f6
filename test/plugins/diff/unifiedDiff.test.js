import { applyPatch, diffArrays } from 'diff';
import t from 'tap';
import { unifiedDiff } from '../../../build/plugins/diff/unifiedDiff.js';
import { seeded } from '../../support/random.js';

const textOf = (lines) => lines.map((line) => `${line}\n`).join('');
const edits = (patch) => patch.split('\n').filter((line, index) => index > 1 && /^[-+]/.test(line)).length;

t.test('the format is that of diff -u', async (t) => {
  t.equal(
    unifiedDiff('U', textOf([...'abcdefghijklm']), textOf([...'aBcdefghijkl'])),
    '--- U\n+++ U\n@@ -1,5 +1,5 @@\n a\n-b\n+B\n c\n d\n e\n@@ -10,4 +10,3 @@\n j\n k\n l\n-m\n',
  );
  t.equal(unifiedDiff('U', null, 'a'), '--- /dev/null\n+++ U\n@@ -0,0 +1,1 @@\n+a\n');
  t.equal(unifiedDiff('U', 'a', null), '--- U\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-a\n');
});

t.test('a diff turns the old text into the new, with the fewest edits', async (t) => {
  const { below, pick } = seeded(17);
  const line = () => pick(['', '', 'a', 'b', '-- c', '@@', `line ${below(30)}`]);
  const wrong = [];
  for (let round = 0; round < 500; round++) {
    const before = Array.from({ length: 1 + below(40) }, line);
    const after = [...before.flatMap((old) => (below(8) ? [old] : pick([[], [line()], [old, line()]]))), 'end'];
    const patch = unifiedDiff('U', textOf(before), textOf(after));
    const fewest = diffArrays(before, after).reduce(
      (sum, part) => sum + (part.added || part.removed ? part.count : 0),
      0,
    );
    if (applyPatch(textOf(before), patch) !== textOf(after) || edits(patch) !== fewest) wrong.push({ before, after });
  }
  t.strictSame(wrong, []);
});

t.test('large pages take little time, however they changed', async (t) => {
  const before = Array.from({ length: 60_000 }, (_, index) => `line ${index}`);
  const started = process.cpuUsage();
  const scattered = before.map((line, index) => (index % 500 === 0 ? `${line}!` : line));
  t.equal(edits(unifiedDiff('U', textOf(before), textOf(scattered))), 240);
  const reversed = textOf([before[0], ...before.slice(1).reverse()]);
  const patch = unifiedDiff('U', textOf(before), reversed);
  t.ok(process.cpuUsage(started).user < 5e6);
  t.ok(applyPatch(textOf(before), patch) === reversed);
});

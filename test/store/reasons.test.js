import t from 'tap';
import { WORDING } from '../../build/src/app/wording.js';
import { wordsOf } from '../../build/src/model/reasons.js';
import { SENTENCES } from '../../build/src/store/migration/sentences.js';
import { upgradeReason } from '../../build/src/store/migration/upgradeReason.js';

t.test("each of format 1's sentences becomes a code that gives the same words", async (t) => {
  for (const [code, pattern] of SENTENCES.filter(([, pattern]) => !pattern.includes('{~}'))) {
    let gaps = 0;
    const fill = (_, kind) => ({ '': `text${++gaps}`, '#': ++gaps, '*': 'HTTP 503 Service Unavailable' })[kind];
    const sentence = pattern.replace(/\{(.?)\}/g, fill);
    const reason = upgradeReason(sentence);
    t.strictSame([reason[0], wordsOf(reason, WORDING)], [code, sentence]);
  }
});

t.test('arguments are found, also within one another', async (t) => {
  const exclude = '(site.traps.judge); to leave it all out, add --exclude';
  const cases = {
    'HTTP 999': ['status', 999],
    'robots.txt forbids it (Disallow: /a(b))': ['robotsRule', 'Disallow: /a(b)'],
    'robots.txt could not be fetched, which forbids the site: the proxy p:1 refused to connect (HTTP 502)': [
      'robotsFailed',
      ['proxyRefused', 'p:1', 502],
    ],
    [`trap: /cal brings nothing new as day varies ${exclude} '/cal\\?(.*&)?(day)=[^&]'`]: [
      'traps.barren',
      '/cal',
      'day',
    ],
    [`trap: /cal brings nothing new ${exclude} '/cal'`]: ['traps.barren', '/cal'],
    "trap: sid changes nothing at /a (site.traps.judge); to leave it out, add --strip-param 'sid'": [
      'traps.idle',
      'sid',
      '/a',
    ],
  };
  for (const [sentence, reason] of Object.entries(cases)) {
    t.strictSame(
      [upgradeReason(sentence), wordsOf(reason, WORDING)],
      [reason, sentence.replace(/; to leave it.*/, '')],
    );
  }
});

t.test("format 1's reasons for a link that acts become the login's codes", async (t) => {
  const sentences = ['the URL looks as if it logs out', 'it is the login page'];
  t.strictSame(
    sentences.map((words) => upgradeReason(`logged in, and ${words} (site.login.follow)`)),
    [['login.address'], ['login.loginPage']],
  );
});

t.test('an unknown sentence stays as text, and an unknown code is shown as it is', async (t) => {
  for (const text of ['', 'HTTP 500 from my API', 'more than a few redirects (site.redirects.max)', 'redirect loops']) {
    t.strictSame(upgradeReason(text), ['text', text]);
  }
  t.equal(wordsOf(['traps.idle', 8]), 'traps.idle 8');
});

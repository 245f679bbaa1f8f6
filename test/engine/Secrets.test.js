import t from 'tap';
import { Secrets } from '../../build/src/engine/Secrets.js';

t.test('secrets are found in any spelling, and settings stay', async (t) => {
  const secrets = new Secrets();
  secrets.addHeaders({
    Authorization: `Basic ${btoa('ann:pass')}`,
    'X-Team': 'gardeners',
    'Accept-Language': 'de-DE,en',
  });
  for (const pair of [
    'theme=dark',
    'last=how-to-sow-beans',
    'sid=a/b+c d; Path=/',
    'seen=item-4711a',
    'seen=item-4712b',
  ])
    secrets.addCookie(pair);
  secrets.addStored({ local: { user: '{"author":"Anna","auth":{"jwt":"e30.e30.sig"}}' }, session: {} });
  const kept = 'dark /how-to-sow-beans de-DE,en Anna compass passed';
  t.equal(secrets.redactText(kept), kept);
  for (const text of ['pass', btoa('ann:pass'), 'gardeners', 'a/b+c d', 'a%2Fb%2Bc+d', 'a\\/b+c d', 'e30.e30.sig'])
    t.equal(secrets.redactText(`?q=${text}&`), '?q=redacted&', text);
  const [one, other] = ['item-4711a', 'item-4712b'].map((id) => secrets.redactText(id));
  t.match([one, other], [/^redacted\w+$/, /^redacted\w+$/]);
  t.not(one, other, 'two pages do not become one');
});

t.test('a word that scripts are made of is no secret, unless its name leaves no doubt', async (t) => {
  const secrets = new Secrets();
  for (const missing of ['null', 'undefined']) secrets.addHeaders({ Authorization: `Bearer ${missing}` });
  secrets.addStored({ local: { sortKey: 'name', sessionCount: '1000', password: 'hunter' }, session: {} });
  const code = 'if (name === null || name === undefined) wait(1000)';
  t.equal(secrets.redactText(`${code}; hunter`), `${code}; redacted`);
});

import { readFileSync } from 'node:fs';
import t from 'tap';
import { serveProxy } from '../../support/proxy.js';
import { serveSecurely } from '../../support/secureSite.js';
import { folder } from '../../support/site.js';
import { crawlByName } from './byName.js';

t.test("the manual's login and proxy examples work as printed", async (t) => {
  const manual = readFileSync(new URL('../../../docs/web.md', import.meta.url), 'utf8');
  const [login, proxySettings] = [...manual.matchAll(/```properties\n(.*?)```/gs)].map(([, text]) => text);
  const site = await serveSecurely(t, { '/': 'page' }, { hosts: ['site.test'] });
  const proxy = await serveProxy(t, { 'site.test:443': site });
  const config = folder(t, {
    'jspider.properties': proxySettings.replace('proxy.example.org', proxy.host).replace('3128', proxy.port),
    'sites.properties': 'site.test=docs',
    'sites/docs.properties': login,
    'sites/ca.pem': readFileSync(site.caFile),
  });
  const { code } = await crawlByName(t, ['https://site.test/', config], {}, { DOCS_PASSWORD: 'pw' });
  t.equal(code, 0);
  t.has(
    site.log.findLast(({ target }) => target !== '/sitemap.xml'),
    { target: '/', headers: { authorization: `Basic ${btoa('reader:pw')}`, 'x-team': 'docs' } },
  );
});

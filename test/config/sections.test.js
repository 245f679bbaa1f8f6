import t from 'tap';
import { Catalog } from '../../build/src/config/Catalog.js';
import { resolveSettings } from '../../build/src/config/resolveSettings.js';
import { text, whole } from '../../build/src/config/schema.js';
import { problem } from '../../build/src/config/setting.js';
import { baseSite, configFolder, otherSite, refusal } from './support.js';

const site = {
  keys: { 'site.paint.coats': whole(1, () => {}, ''), 'site.paint.color.*': text(null, '') },
  read: (values) => ({ coats: values.get('site.paint.coats') }),
  scope: ({ coats }) => coats,
};
const general = {
  keys: { 'jspider.paint.brush': text('flat', '') },
  read(values, { ofEverySite }) {
    const brush = values.get('jspider.paint.brush');
    if (brush === 'wet') throw problem(values.setting('jspider.paint.brush'), 'dry it first.');
    return { brush, mostCoats: Math.max(...Array.from(ofEverySite(site).values(), ({ coats }) => coats)) };
  },
  shared: ({ brush }) => brush,
};
const painted = (t, files, overrides) =>
  resolveSettings(new Catalog([{ general, site }]), [configFolder(t, files)], { overrides });

t.test('a feature reads its own keys back, once for all sites that are set up alike', async (t) => {
  const settings = painted(t, { 'sites/base.properties': 'site.paint.coats=3\nsite.paint.color.door=red' });
  t.strictSame(settings.valuesOf(general), { brush: 'flat', mostCoats: 3 });
  t.strictSame([baseSite(settings).valuesOf(site), otherSite(settings).valuesOf(site)], [{ coats: 3 }, { coats: 1 }]);
  t.equal(otherSite(settings, 'https://a.test').valuesOf(site), otherSite(settings, 'https://b.test').valuesOf(site));
});

t.test("a mistake in a feature's key has its file, line and fix", async (t) => {
  for (const [line, message] of [
    ['jspider.paint.brush=wet', /jspider\.properties:1: dry it first/],
    ['jspider.paint.brsh=flat', /:1: .*Did you mean jspider\.paint\.brush\?/],
    ['site.paint.coats=2', /:1: .*belongs in sites\/NAME\.properties/],
    ['jspider.render.browser=x', /:1: unknown key/],
  ]) {
    t.throws(() => painted(t, { 'jspider.properties': line }), refusal(message));
  }
});

t.test('a feature takes part in the fingerprints', async (t) => {
  const changed = (overrides) =>
    ['scopeFingerprint', 'fingerprint'].map((name) => painted(t, {}, overrides)[name] !== painted(t, {})[name]);
  t.strictSame(changed({ 'site.paint.coats': '2' }), [true, true]);
  t.strictSame(changed({ 'jspider.paint.brush': 'round' }), [false, true]);
  t.strictSame(changed({ 'site.paint.color.door': 'red' }), [false, false]);
});

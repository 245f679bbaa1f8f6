import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigurationFactory, PropertiesConfiguration } from 'jspider';
import t from 'tap';
import { CATALOG } from '../../build/src/app/catalog.js';
import { storageSettings } from '../../build/src/config/resolveSettings.js';
import { seeded } from '../support/random.js';
import { folder } from '../support/site.js';
import { baseSite, configFolder, listed, refusal, resolved } from './support.js';

const main = (text) => ({ 'jspider.properties': text });

t.test('a file reads the same however it was saved or typed', async (t) => {
  const pairs = [
    ['jspider.threads.spiders.count', '7'],
    ['jspider.privateAddresses.allow', 'true'],
    ['jspider.storage.provider', 'memory'],
    ['jspider.userAgent', 'Café bot'],
  ];
  const { pick } = seeded(1);
  const space = () => pick(['', ' ', '\t', '  ', '\u00a0']);
  for (let round = 0; round < 40; round++) {
    const lines = pairs.map(([key, value]) => {
      const spelled = key.endsWith('Agent') ? value : pick([value, value.toUpperCase()]);
      return space() + key + space() + pick(['=', ':']) + space() + spelled + space();
    });
    const comment = pick(['# note', ' ! note', '', '\u00a0', '\u00a0# note']);
    const text = pick(['', '\uFEFF']) + [lines[0], comment, ...lines.slice(1)].join(pick(['\n', '\r\n', '\r']));
    const settings = resolved(t, main(text));
    const { spiders, allowPrivateAddresses, storage } = settings;
    const read = [spiders.count, allowPrivateAddresses, storage.provider, baseSite(settings).userAgent];
    t.strictSame(read, [7, true, 'memory', 'Café bot'], JSON.stringify(text));
  }
  t.equal(baseSite(resolved(t, main('jspider.userAgent=a\\  '))).userAgent, 'a ', 'an escaped space stays');
  t.equal(resolved(t, main(Buffer.from('# Günther\njspider.limit.pages=3', 'latin1'))).limit.pages, 3);
});

t.test('a mistake is reported with file, line and the likely fix', async (t) => {
  const mistakes = [
    ['jspider.threads.spider.count=3', /unknown key .* Did you mean jspider\.threads\.spiders\.count\?/],
    ['jspider.threads=3', /Did you mean jspider\.threads\.spiders\.count\?/],
    ['jspider.useragent=x', /Did you mean jspider\.userAgent\?/],
    ['jspider.rules.spider.3.clas=x', /Did you mean jspider\.rules\.spider\.3\.class\?/],
    ['jspider.rules.spider.N.class=x', /Did you mean jspider\.rules\.spider\.1\.class\?/],
    ['site.timeout=3', /site\.timeout belongs in sites\/NAME\.properties/],
    ['constructor=3', /unknown key constructor/],
    ['jspider.privateAddresses.allow=no', /is "no": write true or false/],
    ['jspider.limit.time=10s', /is "10s": write a whole number/],
    ['jspider.limit.pages=1e3', /write a whole number/],
    ['jspider.limit.time=9999999999', /at most 2147483647/],
    ['jspider.threads.spiders.count=0', /at least 1/],
    ['jspider.threads.spiders.count=', /give a value/],
    ['jspider.userAgent=a\\nb', /no line break/],
    ['jspider.userAgent=C:\\users', /\\u must be followed by four hex digits/],
    ['jspider.storage.provider=sqlit', /Did you mean sqlite\?/],
    ['jspider.storage.provider=postgres', /needs jspider\.storage\.config\.url/],
    ['jspider.proxy.use=true', /needs both jspider\.proxy\.host and jspider\.proxy\.port/],
    ['jspider.rules.spider.1.config.max=3', /jspider\.rules\.spider\.1\.class is missing/],
    ['jspider.rules.spider.count=9007199254740991', /there is no entry 1/],
    ['jspider.extends=defualt', /Did you mean default\?/],
    ['jspider.extends=.', /in a circle/],
    [`jspider.userAgent=\${env:JSPIDER_UNSET}`, /JSPIDER_UNSET, which is not set/],
  ];
  for (const [line, fix] of mistakes) {
    const message = new RegExp(`jspider\\.properties:3: .*${fix.source}`);
    t.throws(() => resolved(t, main(`# first\r\r${line}\r`)), refusal(message), line);
  }
  t.throws(() => resolved(t, main(Buffer.from('\uFEFFjspider.limit.pages=3', 'utf16le'))), refusal(/:1: .*as UTF-8/));
  t.throws(() => resolved(t, {}, { 'site.timout': '1' }), refusal(/^-D: .*Did you mean site\.timeout\?/));
  t.throws(() => new PropertiesConfiguration(folder(t)), refusal(/holds no jspider\.properties/));
});

t.test('no message or fingerprint holds a secret', async (t) => {
  process.env.JSPIDER_SECRET = 'hunter2';
  const mistakes = [
    main(`jspider.limit.pages=\${env:JSPIDER_SECRET}`),
    main(`jspider.storage.provider=\${env:JSPIDER_SECRET}`),
    main('jspider.cluster.url=http://me:hunter2@host'),
    main('jspider.proxy.host=me:hunter2@host\njspider.proxy.port=1'),
    main('jspider.proxy.pasword=hunter2'),
    { 'sites/base.properties': 'site.header.X-Key=hunter2\\n' },
  ];
  for (const files of mistakes) t.throws(() => resolved(t, files), refusal(/^(?!.*hunter2)/s));
  const settings = resolved(t, { 'sites/base.properties': `site.auth.password=x\${env:JSPIDER_SECRET}` });
  t.equal(baseSite(settings).auth.password, 'xhunter2');
  t.equal(settings.fingerprint, resolved(t, {}).fingerprint);
});

t.test('a folder is laid over the one that it extends', async (t) => {
  const parent = [
    'jspider.limit.pages=5',
    'jspider.limit.time=6',
    'jspider.rules.spider.10.class=NoURLParams',
    'jspider.rules.spider.2.class=ForbiddenPath',
    'jspider.rules.spider.2.config.path=/a',
  ].join('\n');
  const child = (text, overrides) => {
    const root = folder(t, { 'a/jspider.properties': parent, 'b/jspider.properties': `jspider.extends=../a\n${text}` });
    return new PropertiesConfiguration(join(root, 'b')).resolve({ overrides });
  };
  const rules = (...args) => listed(child(...args).rules.spider);
  const own = 'jspider.rules.spider.1.class=AcceptAll\n';
  t.strictSame(child('jspider.limit.pages=7').limit, { pages: 7, timeMs: 6 });
  t.strictSame(child('jspider.limit.pages=7', { 'jspider.limit.pages': '' }).limit, { pages: null, timeMs: 6 });
  t.strictSame(rules(own), ['ForbiddenPath path=/a', 'NoURLParams', 'AcceptAll']);
  t.strictSame(rules(`${own}jspider.rules.spider.count=1`), ['AcceptAll']);
  t.strictSame(rules(own, { 'jspider.rules.spider.count': '0' }), []);
  t.strictSame(rules('', { 'jspider.rules.spider.2.config.path': '/b' }), ['ForbiddenPath path=/b', 'NoURLParams']);
  t.match(child(`${own}jspider.rules.spider.count=0`).warnings, [/:2: .* is not used, because .*count is 0/]);
});

t.test("a plugin's file is found by any spelling of its name", async (t) => {
  for (const name of ['FileWriter', 'FILEWRITER', 'FileWriterPlugin']) {
    const { plugins } = resolved(t, {
      'plugin.properties': `jspider.plugin.1.config=${name}`,
      'plugins/filewriter.properties': 'plugin.config.filename=mine.txt',
    });
    t.equal(plugins.at(-1).settings.get('filename').value, 'mine.txt', name);
  }
});

t.test('a file that is not read gets a warning', async (t) => {
  const { warnings } = resolved(t, {
    'plugins.properties': '',
    'sites/example.org.properties': '',
    'log4j.properties': '',
  });
  t.equal(warnings.length, 2);
  t.match(warnings, [/Did you mean to name it plugin\.properties/, /sites\/example\.org\.properties is not used/]);
});

t.test('a line that seldom means what it says gets a warning', async (t) => {
  const path = 'jspider.rules.spider.1.config.path';
  const { warnings } = resolved(t, main(`jspider.rules.spider.1.class=ForbiddenPath\n${path}="/a"\n${path}=/b # old`));
  t.match(warnings, [/:2: the quotes are part/, /:3: the # is part/, /:3: .* is set again, so .*:2 has no effect/]);
  for (const name of readdirSync(new URL('../../config', import.meta.url))) {
    t.strictSame(new PropertiesConfiguration(name).resolve().warnings, [], name);
  }
});

t.test("a slip in the name of a plugin's file", async (t) => {
  const files = { 'plugin.properties': 'jspider.plugin.1.config=titels', 'plugins/titles.properties': '' };
  t.throws(() => resolved(t, files), refusal(/plugin\.properties:1: .*Did you mean titles\?/));
});

t.test('the proxy and the store', async (t) => {
  const proxy = (overrides) => resolved(t, {}, overrides).proxy;
  const server = { 'jspider.proxy.host': 'proxy', 'jspider.proxy.port': '3128', 'jspider.proxy.user': 'me' };
  t.equal(proxy({}), 'environment');
  t.equal(proxy({ ...server, 'jspider.proxy.use': 'false' }), 'none');
  t.strictSame(proxy(server), { host: 'proxy', port: 3128, auth: { user: 'me', password: '' } });
  t.equal(proxy({ ...server, 'jspider.proxy.authenticate': 'false' }).auth, null);
  t.has(storageSettings(CATALOG, {}), { provider: 'sqlite', url: null });
  t.has(storageSettings(CATALOG, { 'jspider.storage.config.url': 'postgres://db/x' }), {
    provider: 'postgres',
    url: 'postgres://db/x',
  });
});

t.test('fingerprints follow what matters', async (t) => {
  const plain = resolved(t, {});
  const changed = (key, value) => {
    const other = resolved(t, {}, { [key]: value });
    return ['scopeFingerprint', 'fingerprint'].map((name) => other[name] !== plain[name]);
  };
  t.strictSame(changed('jspider.threads.thinkers.count', '9'), [false, false]);
  t.strictSame(changed('site.threads.spiders.count', '9'), [false, true]);
  t.strictSame(changed('site.depth.max', '9'), [true, true]);
  t.strictSame(changed('site.rules.spider.1.class', 'RejectAll'), [true, true]);
  const withRule = (code) =>
    resolved(t, { ...main('jspider.rules.spider.1.class=r.js'), 'r.js': code }).scopeFingerprint;
  t.equal(withRule('a'), withRule('a'));
  t.not(withRule('a'), withRule('b'));
});

t.test('the factory remembers one configuration', async (t) => {
  const own = ConfigurationFactory.getConfiguration(configFolder(t));
  t.equal(ConfigurationFactory.getConfiguration(), own);
  ConfigurationFactory.cleanConfiguration();
  t.equal(ConfigurationFactory.getConfiguration().name, 'default');
  ConfigurationFactory.setConfiguration(own);
  t.equal(ConfigurationFactory.getConfiguration(), own);
});

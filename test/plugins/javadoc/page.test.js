import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { jspider, launch } from '../../support/cli.js';
import { folder, serve } from '../../support/site.js';
import { filesOf, fixture } from './support.js';

const CHROMIUM = '/usr/bin/chromium';
const GATES = 120;

/** The fixture of javadoc 6, with more members than one request brings. */
async function largePen() {
  const files = await filesOf('6');
  const field = /<A NAME="GATES">.*?<\/DL>\n<\/DL>/s;
  files['zoo/Pen.html'] = files['zoo/Pen.html'].replace(field, (html) =>
    Array.from({ length: GATES }, (_, number) =>
      html.replaceAll('GATES', `GATE${number}`).replace('gates.', 'gates.<P>A second paragraph.'),
    ).join('\n'),
  );
  return { ...files, 'zoo/doc-files/Plan.java': 'class Plan {}', 'zoo/Private.java': 'class Private {}' };
}

t.test('the search page', { skip: !existsSync(CHROMIUM) && 'needs chromium' }, async (t) => {
  const cwd = folder(t);
  await Promise.all([
    jspider([fixture('25.jar'), 'javadoc', '--out', join(cwd, 'zoo'), '--as', 'https://docs.test/']),
    jspider([folder(t, await largePen()), 'javadoc', '--out', join(cwd, 'old pen')]),
  ]);
  const server = launch(['javadoc', 'serve', '--out', 'zoo', '--out', 'old pen', '--port', '0'], { cwd });
  t.teardown(() => server.child.kill());
  const url = (await once(server.child.stdout, 'data'))[0].trim();
  const { chromium } = await import('playwright-core');
  const refusing = await serve(t, {});
  const proxy = { server: refusing.origin, bypass: '127.0.0.1' };
  const browser = await chromium.launch({ executablePath: CHROMIUM, proxy });
  t.teardown(() => browser.close());
  const page = await browser.newPage();
  const box = page.getByRole('searchbox');
  const cards = page.locator('#results > li');
  const says = (text) => page.getByRole('status').filter({ hasText: text }).waitFor();

  await t.test('shows crawled text as text, and links to the public address', async (t) => {
    await page.goto(`${url}?javadoc=zoo&query=Cage%23mimic`);
    await page.getByText('More', { exact: true }).click();
    t.match(await page.locator('#results').innerText(), 'An open tag, and <script>alert(1)</script>.');
    t.equal(await page.locator('#results script').count(), 0);
    t.equal(
      await page.getByRole('link').getAttribute('href'),
      'https://docs.test/zoo.keeper/zoo/impl/Cage.html#mimic()',
    );
  });

  await t.test('searches no other Javadoc in place of an unknown one', async (t) => {
    await page.goto(`${url}?javadoc=farm&query=Cage`);
    await says('There is no Javadoc "farm". Choose one of: zoo, old pen.');
    await box.fill('Pen');
    t.match(page.url(), 'javadoc=farm');
    t.equal(await cards.count(), 0);
    await page.getByRole('combobox').selectOption('old pen');
    await says('1 result.');
    t.match(await cards.innerText(), /A fenced field.*file:\/\/.*\/zoo\/Pen\.html/s);
  });

  await t.test('shows every result, opens a local page, and comes back to the same place', async (t) => {
    await box.fill('Pen#');
    await says('50 of 123 results.');
    t.equal(await page.title(), 'Pen# · Javadoc search');
    const statusOf = async (path) => (await fetch(`${url}files/old%20pen/zoo/${path}`)).status;
    t.strictSame([await statusOf('doc-files/Plan.java'), await statusOf('Private.java')], [200, 404]);
    await page.getByRole('button', { name: 'Show the next 50' }).click();
    await page.getByRole('button', { name: 'Show the next 23' }).click();
    await says(/^123 results/);
    t.equal(new Set(await cards.locator('h2 a').allInnerTexts()).size, 123);
    await cards.nth(110).getByText('More', { exact: true }).click();
    const link = cards.nth(110).getByRole('link');
    await link.scrollIntoViewIfNeeded();
    const before = await link.boundingBox();
    await link.click();
    await page.getByText('A footer.').waitFor();
    t.equal(page.url(), `${url}files/old%20pen/zoo/Pen.html#GATE110`);
    t.equal(await page.evaluate('origin'), 'null', 'its scripts have no access to the indexes');
    await page.goBack();
    await says(/^123 results/);
    t.strictSame(await link.boundingBox(), before);
    t.equal(await cards.nth(110).getByText('A second paragraph.').isVisible(), true);
  });

  await t.test('goes back to the search before', async (t) => {
    await box.fill('Pen#close');
    await says('1 result.');
    await page.goBack();
    await says(/^123 results/);
    t.equal(await box.inputValue(), 'Pen#');
  });

  await t.test('drops old results when a request fails or hangs, and tries again on Enter', async (t) => {
    await page.clock.install();
    const faults = {
      'The server does not answer.': (route) => route.abort(),
      'The server answered 502.': (route) => route.fulfill({ status: 502, body: '<h1>Bad Gateway' }),
      'Searching…': () => {},
    };
    for (const [message, fault] of Object.entries(faults)) {
      await page.goto(`${url}?javadoc=zoo&query=Aviary`);
      await says('1 result.');
      await page.route('**/index?*', fault);
      await box.fill('Cage');
      await says(message);
      t.equal(await cards.count(), 0, message);
      await page.clock.fastForward(10_000);
      await says('Press Enter to try again.');
      await page.unroute('**/index?*');
      await box.press('Enter');
      await page.getByText('Holds one animal').waitFor();
    }
    await page.route('**/javadocs', (route) => route.abort(), { times: 1 });
    await page.reload();
    await says('The server does not answer.');
    await box.press('Enter');
    await page.getByText('Holds one animal').waitFor();
  });
});

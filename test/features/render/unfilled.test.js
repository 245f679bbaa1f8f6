import { get } from 'jspider';
import t from 'tap';
import { serve } from '../../support/site.js';

const page = (main, after = '') =>
  `<main><p>${'Some words. '.repeat(30)}</p>${main}</main>${after}<script src="/site.js"></script>`;
const COMPLETE = {
  '/plain': page(''),
  '/spacers': page('<div class="wide"></div><span id="anchor"></span><div id="search-results"></div>'),
  '/around': page('', '<div id="chat"></div>'),
  '/year': page('', `<b id="year">2020</b><script>document.getElementById('year').textContent = 2030</script>`),
};
const UNFILLED = {
  '/short': '<h1>Shop</h1><script src="/site.js"></script>',
  '/list': page('<ul><!-- rows --></ul>'),
  '/box': page('<div id="prices"></div>'),
  '/element': page('<price-list></price-list>'),
  '/waiting': page('<b>Loading prices…</b>'),
  '/replaced': page('<b id="price">0</b>', `<script>document.querySelector('#price').innerText = 7</script>`),
  '/written': page('<script>document.write(7)</script>'),
};
const site = await serve(t, { ...COMPLETE, ...UNFILLED });
// Node refuses a browser's options, so a page that is sent to it fails.
const overrides = { 'site.render': 'unfilled', 'jspider.render.browser': process.execPath };

await t.test('only a page that shows a need goes to the browser', async (t) => {
  for (const path of Object.keys(COMPLETE))
    t.match((await get(site.origin + path, { overrides })).markdown, 'Some words.', path);
  for (const path of Object.keys(UNFILLED)) await t.rejects(get(site.origin + path, { overrides }), /browser/, path);
});

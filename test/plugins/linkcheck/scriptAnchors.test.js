import t from 'tap';
import { links, serve } from '../../support/site.js';
import { check } from './check.js';

await t.test("an id that the page's own script or template names is not called broken", async (t) => {
  const added = ['set', 'attribute', 'markup', 'stamped'];
  const absent = ['comment', 'key', 'data', 'sought'];
  const site = await serve(t, {
    '/': links(...[...added, ...absent].map((id) => `/page#${id}`)),
    '/page': `${links('/')}<!-- <p id="comment"> --><template><p id="stamped" data-id="key"></template>
      <script>a.id = 'set'; a.setAttribute("id", "attribute"); a.innerHTML = "<p id=\\"markup\\">";
      draw({ "id": "data" }); document.getElementById('sought')</script>`,
  });
  const { verdicts } = await check(t, site.url);
  const all = (ids, verdict) => ids.map((id) => [`/page#${id}`, verdict]);
  t.strictSame(verdicts, Object.fromEntries([...all(added, 'unverifiable'), ...all(absent, 'broken')]));
});

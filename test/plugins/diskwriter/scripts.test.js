import t from 'tap';
import { serve, typed } from '../../support/site.js';
import { mirror } from './mirror.js';

const script = (code = '') => typed('text/javascript', code);
const named = {
  '/docs/search.js': script(),
  '/docs/files/index.js': script(),
  '/docs/assets/worker.js': script('importScripts("stemmer.js"); fetch(base + "data/index.json")'),
  '/docs/assets/stemmer.js': script(),
  '/docs/data/index.json': typed('application/json', '{}'),
  '/docs/assets/home.md.js': script(),
};
const site = await serve(t, {
  ...named,
  '/docs/': `<script src="files/load.js"></script><link rel="modulepreload" href="assets/home.md.lean.js">
    <script type="application/json">{ "search": "assets/worker.js", "logo": "unused.png" }</script>`,
  '/docs/files/load.js': script("load(root + 'search.js'); load(root + 'files/index.js'); load('absent.js')"),
  '/docs/assets/home.md.lean.js': script(),
});

const { manifest, errors, fetchErrors } = await mirror(t, `${site.url}docs/`);
t.strictSame([errors, fetchErrors], [[], 0]);
t.strictSame(
  Object.keys(named).filter((path) => !manifest()[site.origin + path]),
  [],
  'what scripts name is saved',
);
t.notOk(site.requested().includes('/docs/unused.png'));

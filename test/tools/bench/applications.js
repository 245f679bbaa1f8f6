// Sites that need a browser, built with Vue. Item n links to items 4n+1 to 4n+4, and to three more.

import { json, vueSite } from '../../features/render/sites.js';
import { defines } from '../../support/cli.js';
import { serve } from '../../support/site.js';
import { FILLER } from './generated.js';

export const BROWSER = '/usr/bin/chromium';

export const BROWSER_NEEDS = { [BROWSER]: 'chromium' };

export const renderFlags = (tabs) => [
  '--render',
  ...defines({ 'jspider.render.browser': BROWSER, 'jspider.threads.renderers.count': tabs }),
];

const API_LATENCY_MS = 50;

function itemOf(id, count) {
  const children = [1, 2, 3, 4].map((step) => id * 4 + step).filter((child) => child < count);
  const others = [7, 11, 13].map((factor) => 1 + (((id + 1) * factor) % (count - 1)));
  return { name: `Item ${id}`, related: [...children, ...others] };
}

function staticPage({ name, related }) {
  const links = related.map((id) => `<li><a href="/item/${id}">Item ${id}</a>`).join('');
  return `<!doctype html><title>Shop</title><nav><a href="/">Shop</a></nav><main><h1>${name}</h1>${FILLER}<ul>${links}</ul></main>`;
}

/** Serves `count` items while `work(url)` runs. One in `scriptedEvery` is the application, and the rest are plain HTML. */
export async function withShop({ count, scriptedEvery = 1, latencyMs = API_LATENCY_MS, onItem }, work) {
  const application = vueSite((id) => {
    onItem?.();
    return json(itemOf(id, count), latencyMs);
  });
  const routes = (target) => {
    const id = Number(/^\/item\/(\d+)$/.exec(target)?.[1] ?? 0);
    return id % scriptedEvery === 0 ? application(target) : staticPage(itemOf(id, count));
  };
  const site = await serve({ teardown() {} }, routes);
  try {
    return await work(site.url);
  } finally {
    site.close();
  }
}

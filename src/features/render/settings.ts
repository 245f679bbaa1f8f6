import type { PageAction } from '../../api/actions.js';
import { between } from '../../config/formats.js';
import { flag, MONITOR_ENABLED, MONITOR_INTERVAL, SECRET, text, whole } from '../../config/schema.js';
import { generalSection, siteSection } from '../../config/sections.js';
import type { Monitoring } from '../../config/settings.js';

export interface RenderSettings {
  mode: 'never' | 'unfilled' | 'auto' | 'always';
  wait: string | null;
  click: string | null;
  scroll: number;
  actions: PageAction[] | undefined;
}

export interface RendererSettings {
  /** Whether any site's pages may be rendered. */
  enabled: boolean;
  hasActions: boolean;
  count: number;
  browser: string | null;
  /** Whether a crawl goes on without a browser. */
  isOptional: boolean;
  monitoring: Monitoring;
}

/** The text that each type of action needs, if any. */
const ACTIONS: Record<PageAction['type'], string | null> = {
  click: 'selector',
  write: 'text',
  press: 'key',
  executeJavascript: 'script',
  wait: null,
  scroll: null,
  screenshot: null,
  scrape: null,
  pdf: null,
};

function parseActions(json: string | null): PageAction[] | undefined {
  const actions = JSON.parse(json ?? '[]');
  if (!Array.isArray(actions)) throw new Error('write a JSON list, such as [{"type":"click","selector":"#more"}]');
  for (const action of actions) {
    const needed = ACTIONS[action?.type as PageAction['type']];
    if (needed === undefined) throw new Error(`each action needs a type: ${Object.keys(ACTIONS).join(', ')}`);
    if (needed && typeof action[needed] !== 'string') throw new Error(`a ${action.type} action needs a ${needed}`);
  }
  return actions.length > 0 ? actions : undefined;
}

export const SITE_RENDER = siteSection({
  keys: {
    'site.render': text(
      'never',
      'Which pages [a browser runs](rendering.md): `never`, `unfilled`, `auto` (those that need it) or `always`.',
      {
        format: ['never', 'unfilled', 'auto', 'always'],
      },
    ),
    'site.render.wait': text(null, 'A selector that a rendered page is to show before it is read.', {
      format: 'selector',
    }),
    'site.render.click': text(null, 'A selector to click for as long as that adds content.', { format: 'selector' }),
    'site.render.scroll': whole(0, between(0, 10_000), 'The most screens to scroll down.'),
    'site.render.actions': text(null, 'A JSON list of [actions](rendering.md#actions) to perform on each page.', {
      ...SECRET,
      constraint: parseActions,
    }),
  },
  read: (values): RenderSettings => ({
    mode: values.get('site.render') as RenderSettings['mode'],
    wait: values.get('site.render.wait'),
    click: values.get('site.render.click'),
    scroll: values.get('site.render.scroll'),
    actions: parseActions(values.get('site.render.actions')),
  }),
  shared: (render) => render.mode !== 'never' && render,
});

export const RENDERERS = generalSection({
  keys: {
    'jspider.threads.renderers.count': whole(4, between(1, 64), "The browser's tabs at once, for `site.render`."),
    'jspider.render.browser': text(null, 'The path of Chromium or Chrome. Without it, the first on the PATH.', {
      format: 'path',
    }),
    'jspider.render.optional': flag(false, 'Whether a crawl that finds no browser goes on without rendering.'),
    'jspider.threads.renderers.monitoring.enabled': MONITOR_ENABLED,
    'jspider.threads.renderers.monitoring.interval': MONITOR_INTERVAL,
  },
  read(values, { ofEverySite, warn }): RendererSettings {
    const sites = [...ofEverySite(SITE_RENDER).values()];
    const enabled = sites.some(({ mode }) => mode !== 'never');
    if (!enabled && sites.some(({ wait, click, scroll, actions }) => wait || click || scroll || actions)) {
      warn('site.render.wait, .click, .scroll and .actions have no effect without --render (site.render).');
    }
    return {
      enabled,
      hasActions: sites.some(({ actions }) => actions),
      isOptional: values.get('jspider.render.optional'),
      count: values.get('jspider.threads.renderers.count'),
      browser: values.get('jspider.render.browser'),
      monitoring: {
        enabled: values.get('jspider.threads.renderers.monitoring.enabled'),
        interval: values.get('jspider.threads.renderers.monitoring.interval'),
      },
    };
  },
});

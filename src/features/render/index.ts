// Runs the pages that need it in a browser.

import type { Feature } from '../../engine/Feature.js';
import { RENDER_WORDING } from './reasons.js';
import { RENDERERS, SITE_RENDER } from './settings.js';

export const render: Feature = {
  name: 'render',
  wording: RENDER_WORDING,
  keys: { general: RENDERERS, site: SITE_RENDER },
  plan: (crawl) =>
    crawl.settings.valuesOf(RENDERERS).enabled ? import('./plan.js').then(({ plan }) => plan(crawl)) : undefined,
  servesPages: true,
  thinkerPart: () => import('./thinkerPart.js'),
  storePart: () => import('./kinds/storePart.js'),
  addCommands(program, terminal): void {
    program
      .command('login')
      .description('log in by hand in a visible browser, and save the session for --cookies')
      .argument('<url>', 'the page to open')
      .requiredOption('--save <file>', 'the file to write, which only you can read')
      .addOption(terminal.defineOption())
      .action(async (url, options) => (await import('./loginCommand.js')).logIn(url, options, terminal));
  },
};

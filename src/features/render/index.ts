import { RENDERERS, SITE_RENDER } from './settings.js';

export const render = { name: 'render', keys: { general: RENDERERS, site: SITE_RENDER } };

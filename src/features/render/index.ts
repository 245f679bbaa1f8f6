import { RENDER_WORDING } from './reasons.js';
import { RENDERERS, SITE_RENDER } from './settings.js';

export const render = { name: 'render', wording: RENDER_WORDING, keys: { general: RENDERERS, site: SITE_RENDER } };

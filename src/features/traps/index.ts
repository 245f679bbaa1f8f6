import { SITE_TRAPS } from './settings.js';

export const traps = { name: 'traps', keys: { site: SITE_TRAPS } };

import { TRAPS_WORDING } from './reasons.js';
import { SITE_TRAPS } from './settings.js';

export const traps = { name: 'traps', wording: TRAPS_WORDING, keys: { site: SITE_TRAPS } };

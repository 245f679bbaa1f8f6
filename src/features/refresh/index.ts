import { REFRESH_WORDING } from './reasons.js';
import { REFRESH } from './settings.js';

export const refresh = { name: 'refresh', wording: REFRESH_WORDING, keys: { general: REFRESH } };

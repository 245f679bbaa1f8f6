import { REFRESH } from './settings.js';

export const refresh = { name: 'refresh', keys: { general: REFRESH } };

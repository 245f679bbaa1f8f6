import { CLUSTER } from './settings.js';

export const cluster = { name: 'cluster', keys: { general: CLUSTER } };

import { INPUT } from './settings.js';

export const lists = { name: 'lists', keys: { general: INPUT } };

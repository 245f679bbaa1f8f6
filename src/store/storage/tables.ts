import type { Generation } from './Storage.js';

/** Each of these tables has a counterpart named `previous_…`. */
export const CONTENT_TABLES = ['resources', 'links', 'records', 'results'];

export const TABLE_PREFIX: Record<Generation, string> = { current: '', previous: 'previous_' };

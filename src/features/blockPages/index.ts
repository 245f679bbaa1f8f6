import { BLOCK_PAGES_WORDING } from './reasons.js';

export const blockPages = { name: 'blockPages', wording: BLOCK_PAGES_WORDING };

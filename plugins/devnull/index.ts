import type { Plugin } from '../../src/index.js';

/** Hears nothing, so no event is built for it. */
const devnull: Plugin = { name: 'devnull' };

export default devnull;

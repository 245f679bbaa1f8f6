import type { Plugin } from '../../src/index.js';

/** Listens to nothing, so no event is built for it. */
const devnull: Plugin = { name: 'devnull' };

export default devnull;

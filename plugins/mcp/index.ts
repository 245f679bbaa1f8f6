import type { Plugin } from '../../src/index.js';
import command from './command.js';

export default { name: 'mcp', command } satisfies Plugin;

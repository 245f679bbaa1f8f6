import { fileURLToPath } from 'node:url';
import { main } from '../build/src/cli/main.js';

const args = process.argv.slice(2);
await main(args.length > 0 ? args : [fileURLToPath(new URL('../docs/example-site', import.meta.url))]);

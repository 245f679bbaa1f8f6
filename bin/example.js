import { fileURLToPath } from 'node:url';
import { main } from '../build/bundle/jspider.js';

const args = process.argv.slice(2);
await main(args.length > 0 ? args : [fileURLToPath(new URL('../docs/example-site', import.meta.url))]);

import { createRequire } from 'node:module';

// `import` would first scan each of these packages' many CommonJS files for exports.
const require = createRequire(import.meta.url);

export const bullmq: typeof import('bullmq') = require('bullmq');
export const ioredis: typeof import('ioredis') = require('ioredis');

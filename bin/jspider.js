#!/usr/bin/env node
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const args = process.argv.slice(2);
const load = args[0] === 'get' && !process.sourceMapsEnabled ? require('./loadCompiled.cjs') : require;

await load(require.resolve('../build/bundle/core.cjs')).jspider().main(args);

#!/usr/bin/env node
import { main } from '../build/src/tool/main.js';

await main(process.argv.slice(2));

#!/usr/bin/env node
import { main } from '../build/bundle/jspider-tool.js';

await main(process.argv.slice(2));

#!/usr/bin/env node
import { main } from '../build/bundle/jspider.js';

await main(process.argv.slice(2));

// npm run fuzz -- [--seed 1] [--rounds 1000] [--size 32768] [target ...]
import { parseArgs } from 'node:util';
import { faultsIn, trialsOf } from './fuzz.js';
import { TARGETS } from './targets.js';

const number = (value) => ({ type: 'string', default: String(value) });
const options = { seed: number(1), rounds: number(1000), size: number(32_768) };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [seed, rounds, size] = [values.seed, values.rounds, values.size].map(Number);
const targets = positionals.length > 0 ? positionals : Object.keys(TARGETS);
if (![seed, rounds, size].every((value) => value > 0) || !targets.every((name) => Object.hasOwn(TARGETS, name))) {
  console.error(`--seed, --rounds and --size take numbers from 1. The targets are: ${Object.keys(TARGETS).join(' ')}`);
  process.exit(2);
}

function* trials() {
  for (const target of targets) {
    console.log(`${target}: ${rounds} rounds of seed ${seed}`);
    yield* trialsOf(target, seed, rounds);
  }
}

let count = 0;
for await (const { fault, text, shape } of faultsIn(trials(), size)) {
  count++;
  console.log(`  ${fault}\n    ${JSON.stringify(shape ?? text)}`);
}
console.log(`Faults: ${count}`);
process.exitCode = count > 0 ? 1 : 0;

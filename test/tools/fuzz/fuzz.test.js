import t from 'tap';
import { faultsIn, trialsOf } from './fuzz.js';
import { TARGETS } from './targets.js';

const ROUNDS = 12;

async function faultsOf(trials) {
  const faults = [];
  for await (const fault of faultsIn(trials)) faults.push(fault);
  return faults;
}

await t.test('no parser crashes, hangs or takes more than linear time', async (t) => {
  t.strictSame(await faultsOf(Object.keys(TARGETS).flatMap((target) => [...trialsOf(target, 1, ROUNDS)])), []);
});

await t.test('shapes that longer runs have found', async (t) => {
  const trials = [
    { target: 'list', shape: ['id;link\n1', 'https://a.test/§', ''] },
    { target: 'list', shape: ['https://a.test/\nb.test', '/', ' '] },
    { target: 'list', shape: ['https://a.test/\n', '?', '', 'https://', ''] },
    { target: 'list', shape: ['', 'https://me:', ','] },
    { target: 'list', shape: ['id;link\n1;"https://a.test/', '")\n2;', ''] },
    { target: 'login', shape: ['<script src="a.js', '<td></script>', '"></script>'] },
    { target: 'passages', shape: ['', '~~~', '`'] },
    { target: 'learn', shape: ['<form><input name=user>%', '<del>\\', '<a>'] },
    { target: 'learn', shape: ['<h1>x</h1>', '<div>A paragraph of more than forty characters, number § ', ''] },
    { target: 'learn', shape: ['<h1>x</h1>', '<em><i></i>', '<b>$1.50</b>'] },
    { target: 'learn', shape: ['<h1>x</h1><button>Buy</button><b class=price>$1</b>', '<span>SKU: A§</span>', ''] },
    { target: 'jsonPath', shape: ['', '.a', ''] },
    { target: 'passages', shape: ['', '\\)](https:', ''] },
  ];
  t.strictSame(await faultsOf(trials), []);
});

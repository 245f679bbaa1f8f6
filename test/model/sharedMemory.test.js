import t from 'tap';
import { allocate, bytesOf, release } from '../../build/src/model/threads/sharedMemory.js';

t.test('blocks of any size keep their bytes while others come and go', async (t) => {
  const live = [];
  let spoilt = 0;
  for (let count = 0; count < 5000; count++) {
    const block = allocate((count * 7919) % 70_000);
    bytesOf(block).fill(count % 251);
    if (count % 3 === 0) release(block, block.length >> 1);
    live.push([block, count % 251]);
    if (live.length < 200) continue;
    const [[old, byte]] = live.splice((count * 31) % live.length, 1);
    if (!bytesOf(old).equals(Buffer.alloc(old.length, byte))) spoilt++;
    release(old);
  }
  t.equal(spoilt, 0);
  for (const [block] of live) release(block);
});

t.test('a full memory refuses, until a block is released, also through a clone of it', async (t) => {
  const blocks = [];
  for (let block = allocate(1 << 20); block; block = allocate(1 << 20)) blocks.push(block);
  t.equal(blocks.length, 31);
  release(structuredClone(blocks[7]));
  t.equal(allocate(1 << 20).start, blocks[7].start);
});

// Loaded into each worker before its own code. It names the thread after the file that it runs.
const { writeFileSync } = require('node:fs');
const { parse } = require('node:path');
const { isMainThread, parentPort } = require('node:worker_threads');

function nameThread(firstMessage) {
  // A worker of piscina hears of its file in the first message.
  const file = firstMessage?.filename ?? process.argv[1];
  writeFileSync('/proc/thread-self/comm', `js:${parse(file).name}`);
}

if (!isMainThread) {
  process.nextTick(() => {
    if (process.argv[1].includes('piscina')) parentPort.once('message', nameThread);
    else nameThread();
  });
}

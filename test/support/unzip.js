import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';

export async function unzip(file) {
  const zip = await yauzl.openPromise(file);
  const entries = {};
  for await (const entry of zip.eachEntry()) {
    const bytes = await buffer(await zip.openReadStreamPromise(entry));
    entries[entry.fileName] = Object.assign(bytes, { isStored: entry.compressionMethod === 0 });
  }
  return entries;
}

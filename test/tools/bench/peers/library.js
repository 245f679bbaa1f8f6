// Prints how many pages crawl() gives for the URL, and their bytes.
import { crawl } from '../../../../build/bundle/index.js';

let [pages, bytes] = [0, 0];
for await (const page of crawl(process.argv[2])) {
  pages++;
  bytes += page.body.length;
}
console.log(`${pages} pages, ${Math.round(bytes / 1e6)} MB`);

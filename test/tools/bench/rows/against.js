import { once } from 'node:events';
import { join } from 'node:path';
import { seeded } from '../../../support/random.js';
import { bareServer, found, NOT_FOUND } from '../generated.js';
import { inScratch, inTurn, JSPIDER, measure, printRatio } from '../measure.js';

const WORDS = 150;

/** On the new site every URL is another, one page in 100 is replaced, and one in ten has another title and ending. */
function pageOf(page, pages, isNew) {
  const id = isNew && page % 100 === 7 ? page + pages : page;
  const { below } = seeded(id + 1);
  const text = Array.from({ length: WORDS }, () => `w${below(3000)}`).join(' ');
  const isEdited = isNew && page % 10 === 3;
  const children = [1, 2, 3, 4].map((step) => 4 * page + step).filter((child) => child < pages);
  const nav = children.map((child) => `<a href="${isNew ? `/new/${child + 5e6}` : `/old/${child}`}">On</a>`).join('');
  const main = `<p>${text}${isEdited ? ' and a few more words' : ''}.</p>`;
  return `<!doctype html><title>${isEdited ? 'Article' : 'Page'} ${id}</title><nav>${nav}</nav><main>${main}</main>`;
}

async function crawlInto(out, pages, isNew) {
  const server = bareServer((target, socket) => {
    const page = target === '/' ? 0 : Number(target.slice('/old/'.length)) % 5e6;
    socket.write(page < pages ? found(pageOf(page, pages, isNew)) : NOT_FOUND, 'latin1');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    await measure([...JSPIDER, `http://127.0.0.1:${server.address().port}/`, 'markdown', '--out', out, '--quiet']);
  } finally {
    server.close();
  }
}

async function run(scratch, rounds) {
  const contenders = {};
  for (const pages of [10_000, 100_000]) {
    const [old, now] = ['old', 'new'].map((name) => join(scratch, `${name}${pages}`));
    await crawlInto(old, pages, false);
    await crawlInto(now, pages, true);
    contenders[`${pages} pages`] = async () => {
      const result = await measure([...JSPIDER, 'diff', '--out', now, '--against', old, '--json', '--quiet']);
      const count = (change) => result.stdout.split(`"change":"${change}"`).length - 1;
      const [actual, expected] = [['moved', 'gone', 'new'].map(count), [0.99 * pages - 1, pages / 100, pages / 100]];
      if (`${actual}` !== `${expected}`) throw new Error(`moved, gone and new are ${actual}, and not ${expected}`);
      return { ...result, stdout: '' };
    };
  }
  printRatio(await inTurn(contenders, rounds), '100000 pages', '10000 pages');
}

export default {
  title: 'diff --against on two sites in which every URL differs, at 10,000 and 100,000 pages',
  run: ({ rounds }) => inScratch((scratch) => run(scratch, rounds)),
};

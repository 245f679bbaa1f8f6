import { type Crawl, type Plugin, printable } from '../../src/index.js';

const LINES_PER_CHUNK = 1000;

/** By status, each URL with the pages that refer to it. Only errors have referrers here. */
async function answersOf(crawl: Crawl): Promise<Map<number, Map<string, Set<string> | undefined>>> {
  const answers = new Map<number, Map<string, Set<string> | undefined>>();
  const referrers = new Map<string, Set<string>>();
  for await (const { url, status, stale } of crawl.resources()) {
    if (status === null || stale) continue;
    if (status >= 400) referrers.set(url, new Set());
    answers.set(status, (answers.get(status) ?? new Map()).set(url, referrers.get(url)));
  }
  for await (const { from, to } of referrers.size > 0 ? crawl.links() : []) referrers.get(to)?.add(from);
  return answers;
}

function* textOf(urls: Map<string, Set<string> | undefined>): Iterable<string> {
  const lines: string[] = [];
  for (const [url, referrers] of urls) {
    lines.push(`${printable(url)}\n`);
    for (const referrer of referrers ?? []) lines.push(`  ${printable(referrer)}\n`);
    if (lines.length >= LINES_PER_CHUNK) yield lines.splice(0).join('');
  }
  yield lines.join('');
}

const statusbasedfilewriter: Plugin = {
  name: 'statusbasedfilewriter',

  async finish({ crawl, output, log, hasErrors }): Promise<void> {
    const outdated = new Set(output.list());
    if (outdated.size > 0 && (await hasErrors())) {
      log.warn('This run failed, so the files for each status are still those of the last run.');
      return;
    }
    for (const [status, urls] of await answersOf(crawl))
      outdated.delete(await output.write(`${status}.out`, textOf(urls)));
    for (const path of outdated) output.remove(path);
  },
};

export default statusbasedfilewriter;

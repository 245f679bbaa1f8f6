import { crawl } from '../../support/crawl.js';

/** Runs `checkErrors` in this process. `settings` are the plugin's; `verdicts` maps each finding's URL to its verdict. */
export async function check(t, url, settings = {}, { overrides, hasGaps, ...options } = {}) {
  const own = Object.entries(settings).map(([key, value]) => [`plugin.linkcheck.${key}`, value]);
  const result = await crawl(t, url, {
    config: 'checkErrors',
    read: ['findings'],
    overrides: { 'site.retries': 0, 'jspider.threads.thinkers.count': 1, ...Object.fromEntries(own), ...overrides },
    ...options,
  });
  if (result.errors.length !== (hasGaps ? 1 : 0)) throw new Error(`Errors: ${result.errors.join('\n')}`);
  const { findings } = result.records;
  const short = (address) => address.replace(`${new URL(result.baseUrl).origin}/`, '/');
  return { ...result, findings, verdicts: Object.fromEntries(findings.map((f) => [short(f.url), f.verdict])) };
}

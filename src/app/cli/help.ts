import type { Command, Help } from 'commander';

/** The headings of the help, each of which comes where its first entry is added. */
export const HEADINGS = {
  scope: 'What to fetch:',
  requests: 'How to ask:',
  run: 'Settings and output:',
  readers: 'Commands that read a crawl:',
  helpers: 'Other commands:',
} as const;

const JOBS = `Jobs:
  jspider <url>               record every URL, link and status
  jspider <url> checkErrors   list the broken links
  jspider <url> audit         find what is wrong with the pages
  jspider <url> download      save a copy that opens offline
  jspider <url> archive       save a WACZ file that replays, scripts and all
  jspider <url> markdown      save the content as Markdown, and index it
  jspider <url> map           list the content pages, and keep the crawl
  jspider <url> scrape        find a page's items and their fields, and write items.csv
  jspider <url> javadoc       index a Javadoc, for jspider javadoc search`;

export const DESCRIPTION = `Crawls a site. The same command again carries on an unfinished crawl, or refreshes a finished one.

${JOBS}`;

export const CLOSING = `
A command's own options: jspider <command> --help, such as jspider export --help.
Exit codes: 0 done, 1 a check failed, 2 bad usage, 3 could not finish,
130 or 143 interrupted.`;

export const LAYOUT: Partial<Help> = {
  minWidthToWrap: 30,
  // Without "[options]", the column of names is narrow enough for the descriptions to fit beside it.
  subcommandTerm: (command: Command): string =>
    [command.name(), command.usage().replace(/\[options\] ?/, '')].join(' ').trim(),
};

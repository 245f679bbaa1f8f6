/** What to write for the options of wget and curl that have no near spelling here. */
const ADVICE: [options: string, advice: string][] = [
  ['-r --recursive', 'Links are followed without it; --depth limits how far.'],
  ['-L --location', 'Redirects are followed without it.'],
  ['-c --continue -N --timestamping', 'The same command again carries on, or refreshes.'],
  ['-m --mirror -p --page-requisites --convert-links', 'To save a site, write: jspider <url> download'],
  ['-l --level --max-depth', 'Did you mean --depth?'],
  ['-np', 'Did you mean --no-parent?'],
  ['-I --accept --accept-regex --include-directories', 'Did you mean --include?'],
  ['-R --reject --reject-regex --exclude-directories', 'Did you mean --exclude?'],
  ['-w --wait --delay --limit-rate', 'Did you mean --rate?'],
  ['-j --concurrency --parallel', 'Did you mean --threads?'],
  ['--limit', 'Did you mean --max-pages?'],
  ['-b --load-cookies', 'Did you mean --cookies?'],
  ['-d --post-data --data-raw --data-binary --json', 'Did you mean --data?'],
  ['-U', 'Did you mean --user-agent?'],
  ['-P -O --output --directory-prefix', 'Did you mean --out?'],
  ['-s --silent', 'Did you mean --quiet?'],
  ['-u --user --password', 'Write -D site.auth.user=NAME -D site.auth.password=WORD.'],
  ['--insecure --no-check-certificate', 'Write -D site.tls.verify=false.'],
];

/** Rewrites commander's message on an unknown option of the crawl. */
export function withAdvice(message: string): string {
  const [, option] = /^error: unknown option '([^'=]+)/.exec(message) ?? [];
  const [, advice] = ADVICE.find(([options]) => options.split(' ').includes(option)) ?? [];
  return advice ? `error: unknown option '${option}'\n(${advice})\n` : message;
}

/** Other commands have `--json`, and `export` has more formats than that. */
export function withExportAdvice(message: string): string {
  const [, format] = /^error: unknown option '--(jsonl?|csv|xml)'/.exec(message) ?? [];
  return format ? `error: unknown option '--${format}'\n(Did you mean --format ${format}?)\n` : message;
}

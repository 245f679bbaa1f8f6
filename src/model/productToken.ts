/** The name at the start of a robots.txt `User-agent` line, in lower case. */
export function leadingToken(text: string): string {
  return (/^[\w-]*/.exec(text.trim()) as RegExpExecArray)[0].toLowerCase();
}

/** The name by which sites address a crawler: `mybot` for `MyBot/1.0` and `Mozilla/5.0 (compatible; MyBot/1.0)`. */
export function productToken(userAgent: string): string {
  return leadingToken(/^\s*mozilla\/.*?\bcompatible;(.*)/i.exec(userAgent)?.[1] ?? userAgent);
}

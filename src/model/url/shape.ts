/** The path and query of a serialised http URL. */
function pathStart(url: string): number {
  return url.indexOf('/', 'https://'.length);
}

/** Whether one folder name stands in the path more than `most` times, as when a relative link leads ever deeper. */
export function repeatsSegment(url: string, most: number): boolean {
  const query = url.indexOf('?');
  const segments = url.slice(pathStart(url) + 1, query < 0 ? undefined : query).split('/');
  if (segments.length <= most) return false;
  const counts = new Map<string, number>();
  for (const segment of segments) {
    const count = (counts.get(segment) ?? 0) + 1;
    if (count > most) return true;
    counts.set(segment, count);
  }
  return false;
}

/** What the variants of one page share: the URL up to its query or `;parameters`. Undefined when it has neither. */
export function variantPrefix(url: string): string | undefined {
  const end = url.search(/[?;]/);
  return end < 0 ? undefined : url.slice(0, end);
}

/** Whether a URL past a limit on its shape has grown there from the one that links to it, as an endless one does. */
export function isGrownLinkByLink(
  { url, referrer }: { url: string; referrer: string | null },
  { urlLength, segmentRepeats }: { urlLength: number; segmentRepeats: number },
): boolean {
  if (referrer === null || referrer.length >= url.length) return false;
  if (url.length > urlLength) return referrer.length > urlLength / 4;
  return repeatsSegment(url, segmentRepeats) && repeatsSegment(referrer, segmentRepeats / 2);
}

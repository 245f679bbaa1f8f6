/** Adds starting points to those that the overrides may name already. */
export function withMoreUrls<Value>(overrides: Record<string, Value>, urls: string[]): Record<string, Value | string> {
  if (urls.length === 0) return overrides;
  const spelled = urls.map((url) => url.trim().replace(/\s/g, encodeURIComponent));
  return { ...overrides, 'jspider.input.urls': [...spelled, overrides['jspider.input.urls']].join(' ') };
}

// Each function's source is sent to the browser, so it must be self-contained.

interface Stored {
  local: Record<string, string>;
  session: Record<string, string>;
}

/**
 * Runs before a page's scripts. What an earlier page of the tab has stored must not decide what this one shows, so it
 * finds only what the login holds for its origin.
 */
export function resetStorage(byOrigin: Record<string, Stored>): void {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (window !== window.top || navigation?.type === 'reload' || !self.origin.startsWith('http')) return;
  const { local = {}, session = {} } = byOrigin[location.origin] ?? {};
  for (const [storage, items] of [
    [localStorage, local],
    [sessionStorage, session],
  ] as const) {
    storage.clear();
    for (const [name, value] of Object.entries(items)) storage.setItem(name, value);
  }
}

export function readStorage(): Record<string, Stored> {
  if (!self.origin.startsWith('http')) return {};
  return { [location.origin]: { local: { ...localStorage }, session: { ...sessionStorage } } };
}

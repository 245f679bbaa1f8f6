export const MOST_PAGES = 5000;
/** For the library's memory, and as much again for what is made of its results. */
export const MOST_MEMORY_MB = 1024;
export const DEFAULT_TIMEOUT_MS = 60_000;

/** Bad usage or configuration, found before any request: exit 2. The message says where, what and the likely fix. */
export class ConfigError extends Error {
  override name = 'ConfigError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

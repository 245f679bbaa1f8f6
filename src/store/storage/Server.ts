import { ConfigError, codeOf, messageOf } from '../../api/errors.js';

/** A server that stays away for this many leases ends the process. */
export const PATIENCE_IN_LEASES = 6;
export const CONNECT_TIMEOUT_MS = 10_000;

/** A database or queue server, as messages name it: by host and port, never with its password. */
export class Server {
  readonly name: string;

  constructor(
    product: string,
    readonly url: string,
    private readonly key: string,
    schemes: string[],
  ) {
    const parsed = URL.parse(url);
    // After a bare / ? or # in a password, the part before it would pass for host and port.
    const cutShort = parsed?.host && `${parsed.pathname}${parsed.search}${parsed.hash}`.includes('@');
    if (!parsed || !schemes.includes(parsed.protocol) || cutShort) {
      throw new ConfigError(
        `${key} is not a URL such as ${schemes[0]}//user:password@host:port. ` +
          'In a password, write @ / ? # % as %40 %2F %3F %23 %25.',
      );
    }
    this.name = `${product} at ${parsed.host || parsed.searchParams.get('host') || 'localhost'}`;
  }

  unusable(error: unknown): Error {
    return new Error(`Cannot use ${this.name} (${this.key}): ${reasonOf(error)}`);
  }

  gone(forMs: number, error: unknown): Error {
    const seconds = Math.round(forMs / 1000);
    return new Error(
      `${this.name} has been away for ${seconds} s: ${reasonOf(error)}. The same command carries on later.`,
    );
  }
}

/** When each of a host's addresses refuses, the error has a code and no message. */
function reasonOf(error: unknown): string {
  return messageOf(error) || (codeOf(error) ?? 'no answer');
}

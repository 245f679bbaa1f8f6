import type { Dispatcher } from 'undici';
import type { Reception } from '../body/Reception.js';
import type { SiteProfile } from '../protocol.js';
import { proxyRefusal } from './Dialer.js';
import type { ProxyServer } from './proxies.js';
import { Watchdog } from './Watchdog.js';

/** A body that nobody needs is read only to keep its connection, which is not worth a longer wait. */
const DRAIN_MS = 500;

/** One request under way: passes what undici reads on to a `Reception`, and ends exactly once. */
export class Exchange implements Dispatcher.DispatchHandler {
  readonly #watchdog: Watchdog;
  #drainTimer: NodeJS.Timeout | undefined;
  #ended = false;

  constructor(
    site: SiteProfile,
    /** Set when the answer may be the proxy's own. */
    private readonly proxy: ProxyServer | undefined,
    private readonly reception: Reception,
    private readonly release: (reusable: boolean) => void,
  ) {
    this.#watchdog = new Watchdog(site, (fault) => this.onError(fault));
  }

  onConnect(): void {
    this.reception.sent();
  }

  onHeaders(status: number, rawHeaders: Buffer[], _resume: () => void, statusText: string): boolean {
    if (this.#ended) return true;
    this.#watchdog.received(0);
    if (status < 200) return true;
    if (status === 407 && this.proxy) {
      this.onError(proxyRefusal(this.proxy, status));
    } else if (!this.reception.head(status, statusText, rawHeaders.map(latin1))) {
      this.#end(false);
    } else if (this.reception.draining) {
      this.#drainTimer = setTimeout(() => this.onError(new Error('too slow to drain')), DRAIN_MS);
    }
    return true;
  }

  onData(chunk: Buffer): boolean {
    if (this.#ended) return true;
    this.#watchdog.received(chunk.length);
    if (!this.reception.data(chunk)) this.#end(false);
    return true;
  }

  onComplete(): void {
    if (this.#ended) return;
    this.reception.end();
    this.#end(true);
  }

  onError(error: Error): void {
    if (this.#ended) return;
    this.reception.fail(error);
    this.#end(false);
  }

  #end(reusable: boolean): void {
    this.#ended = true;
    this.#watchdog.stop();
    clearTimeout(this.#drainTimer);
    this.release(reusable);
  }
}

function latin1(bytes: Buffer): string {
  return bytes.toString('latin1');
}

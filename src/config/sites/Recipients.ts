import { ConfigError } from '../../api/errors.js';
import { shareDomain } from '../../model/domains.js';
import type { SharedCredentials } from '../settings.js';

const KEY = 'jspider.credentials.hosts';

/** Checks that credentials which name no host have just one site to go to, among a crawl's starting points. */
export class Recipients {
  #first: URL | undefined;
  /** The first starting point that is on another site than `#first`. */
  #unrelated: URL | undefined;
  #hasNamed = false;

  constructor(private readonly credentials: SharedCredentials) {}

  /** Whether the starting points lie on unrelated sites. Known only if there are credentials that name no host. */
  get spanSites(): boolean {
    return this.#unrelated !== undefined;
  }

  add(startUrl: string): void {
    const { keys, ofFeatures, isNamed } = this.credentials;
    if (keys.length === 0 && ofFeatures.length === 0) return;
    const url = new URL(startUrl);
    this.#first ??= url;
    this.#hasNamed ||= isNamed?.(url) === true;
    if (!this.#unrelated && !shareDomain(url.hostname, this.#first.hostname)) this.#unrelated = url;
  }

  /** Throws a ConfigError unless it is clear which site gets the credentials. */
  check(): void {
    const { keys, ofFeatures, isNamed } = this.credentials;
    const [first, unrelated] = [this.#first, this.#unrelated];
    if (!first) return;
    if (isNamed && !this.#hasNamed) {
      throw new ConfigError(`${KEY} matches no starting point, so the credentials would go nowhere.`);
    }
    const ambiguity = ofFeatures.find((credential) => credential.ambiguity !== null)?.ambiguity;
    if (ambiguity && (isNamed ? !isNamed(first) : unrelated)) throw new ConfigError(ambiguity);
    if (isNamed || !unrelated || keys.length === 0) return;
    throw new ConfigError(
      `${keys.join(', ')} would go to unrelated sites, such as ${first.hostname} and ${unrelated.hostname}. Name the ` +
        `host that is to get ${keys.length > 1 ? 'them' : 'it'}, as in -D ${KEY}=${first.hostname}, or give each ` +
        'host a file of its own in sites.properties.',
    );
  }
}

import { ConfigError } from '../../api/errors.js';
import { shareDomain } from '../../model/domains.js';
import type { SharedCredentials } from '../settings.js';

const KEY = 'jspider.credentials.hosts';

/** Sees to it that the credentials which name no host have one site to go to, among a crawl's starting points. */
export class Recipients {
  #first: URL | undefined;
  /** The first that is on another site than `#first`. */
  #stranger: URL | undefined;
  #hasNamed = false;

  constructor(private readonly credentials: SharedCredentials) {}

  /** Known only where there are such credentials. */
  get spanSites(): boolean {
    return this.#stranger !== undefined;
  }

  add(startUrl: string): void {
    const { keys, ofFeatures, isNamed } = this.credentials;
    if (keys.length === 0 && ofFeatures.length === 0) return;
    const url = new URL(startUrl);
    this.#first ??= url;
    this.#hasNamed ||= isNamed?.(url) === true;
    if (!this.#stranger && !shareDomain(url.hostname, this.#first.hostname)) this.#stranger = url;
  }

  /** Throws a ConfigError unless it is clear who gets them. */
  check(): void {
    const { keys, ofFeatures, isNamed } = this.credentials;
    const [first, stranger] = [this.#first, this.#stranger];
    if (!first) return;
    if (isNamed && !this.#hasNamed) {
      throw new ConfigError(`${KEY} matches no starting point, so the credentials would go nowhere.`);
    }
    const ambiguity = ofFeatures.find((credential) => credential.ambiguity !== null)?.ambiguity;
    if (ambiguity && (isNamed ? !isNamed(first) : stranger)) throw new ConfigError(ambiguity);
    if (isNamed || !stranger || keys.length === 0) return;
    throw new ConfigError(
      `${keys.join(', ')} would go to unrelated sites, such as ${first.hostname} and ${stranger.hostname}. Name the ` +
        `host that is to get ${keys.length > 1 ? 'them' : 'it'}, as in -D ${KEY}=${first.hostname}, or give each ` +
        'host a file of its own in sites.properties.',
    );
  }
}

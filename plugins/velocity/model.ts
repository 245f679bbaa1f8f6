import { escapeXml, printable, type Resource } from '../../src/index.js';

// The names are JSpider's, because its templates read them.

/** Makes crawled text safe in the file being written. A template gets no text that has not been through it. */
export type Escape = (text: string) => string;

export function escapeFor(filename: string): Escape {
  return /\.(xml|x?html?|svg)$/i.test(filename) ? escapeXml : printable;
}

/** The resource states, which JSpider numbers from 1 in this order. */
const STATES = 'DISCOVERED FETCH_ERROR FETCH_IGNORED FETCH_FORBIDDEN FETCHED PARSE_ERROR PARSE_IGNORED PARSED'.split(
  ' ',
);

export class EmailAddress {
  constructor(readonly address: string) {}

  toString(): string {
    return this.address;
  }
}

/** Velocity reads `getEMailAddress()` under the last two names. */
export function spellingsOf(emailAddress: EmailAddress): Record<string, EmailAddress> {
  return { emailAddress, eMailAddress: emailAddress, EMailAddress: emailAddress };
}

export class ResourceModel {
  readonly URL: string;
  readonly fileName: string;
  readonly name: string;
  readonly state: number;
  readonly stateName: string;
  readonly httpStatus: number;
  readonly mime: string;
  readonly size: number;
  readonly timeMs: number;
  readonly reason: string;
  readonly incomingReferences: Reference[] = [];
  readonly outgoingReferences: Reference[] = [];
  readonly emailAddressReferences: { resource: ResourceModel; count: number }[] = [];
  readonly referers: ResourceModel[] = [];
  readonly referencedResources: ResourceModel[] = [];
  readonly emailAddresses: EmailAddress[] = [];
  site: SiteModel | undefined;
  folder: FolderModel | undefined;

  constructor(resource: Pick<Resource, 'url'> & Partial<Resource>, safe: Escape) {
    const path = resource.url.split('?', 1)[0];
    this.URL = safe(resource.url);
    this.fileName = safe(path.slice(path.lastIndexOf('/') + 1));
    this.name = this.fileName;
    this.stateName = resource.state ?? 'DISCOVERED';
    this.state = STATES.indexOf(this.stateName) + 1;
    this.httpStatus = resource.status ?? 0;
    this.mime = safe(resource.mime ?? '');
    this.size = resource.size ?? 0;
    this.timeMs = resource.timeMs ?? 0;
    this.reason = safe(resource.reason ?? '');
  }

  toString(): string {
    return this.URL;
  }
}

export class Reference {
  count = 1;

  constructor(
    readonly referer: ResourceModel,
    readonly referee: ResourceModel,
  ) {}

  toString(): string {
    return `${this.referer} to ${this.referee}`;
  }
}

export class FolderModel {
  readonly folders: FolderModel[] = [];
  readonly resources: ResourceModel[] = [];

  constructor(readonly name: string) {}

  toString(): string {
    return this.name;
  }
}

export class SiteModel {
  readonly URL: string;
  readonly host: string;
  /** As in Java, -1 where the URL names none. */
  readonly port: number;
  mustHandle: boolean;
  /** Cookies are secrets, which reach no report. */
  readonly cookies: never[] = [];
  readonly cookieString = '';
  readonly root = new FolderModel('');
  readonly rootFolders = this.root.folders;
  readonly rootResources = this.root.resources;
  readonly allResources: ResourceModel[] = [];

  constructor(
    origin: string,
    readonly baseSite: boolean,
    safe: Escape,
  ) {
    this.URL = safe(origin);
    const { hostname, port } = new URL(origin);
    this.host = safe(hostname);
    this.port = Number(port || -1);
    this.mustHandle = baseSite;
  }

  toString(): string {
    return this.URL;
  }
}

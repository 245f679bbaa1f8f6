// How a feature adds keys to the configuration. It declares a section, and reads it back with `valuesOf(section)`.
import type { Keys } from './schema.js';
import type { Layer } from './setting.js';
import type { FeatureCredential, Settings, SiteSettings } from './settings.js';
import type { Values } from './Values.js';

interface Section<Known extends Keys, T> {
  keys: Known;
  /** The section's part of `scopeFingerprint`: what decides which URLs are crawled. Must hold no secret. */
  scope?(value: T): unknown;
  /** The section's part of `fingerprint`: whatever else the nodes of a cluster must agree on. Must hold no secret. */
  shared?(value: T): unknown;
}

/** One way in which the sites' files can combine. */
export interface Variant<Known extends Keys> {
  isBase: boolean;
  /** All layers, the most basic first. */
  layers: Layer[];
  /** The layers of the host's own file. */
  hostLayers: Layer[];
  /** Whether the host's file is the base site's file too. */
  hostHasBaseFile: boolean;
  /** The layer of `-D`. */
  overrides: Layer;
  read(layers: Layer[]): Values<Known>;
}

export interface OneSite<Known extends Keys> {
  url: URL;
  isBase: boolean;
  /** Whether the credentials that name no host are meant for this site. */
  isRecipient: boolean;
  headers: Record<string, string>;
  /** The layers that the site's headers come from. */
  layers: Layer[];
  read(layers: Layer[]): Values<Known>;
}

/** Keys of `sites/NAME.properties`. */
export interface SiteSection<Known extends Keys = Keys, T = unknown> extends Section<Known, T> {
  /** Called once for each way in which the sites' files can combine, before the first request. */
  read(values: Values<Known>, variant: Variant<Known>): T;
  /**
   * Adapts the value of `read` to one site. A list may have very many sites, so it should mostly return the same value.
   */
  forSite?(value: T, site: OneSite<Known>): T;
  /** What the section changes in the defaults of the core's keys. */
  defaults?(values: Values<Known>): Partial<Pick<SiteSettings, 'nofollowLinks'>>;
  credentials?: {
    /** Whether the key holds a credential. Such a key is refused in the file that all other sites share. */
    isKey(key: string): boolean;
    /** The credential that the layers of the base role and of `-D` hold. */
    sharedIn(layers: Layer[]): FeatureCredential | undefined;
  };
}

export interface GeneralContext {
  /** A site section's value for each way in which the sites' files can combine, by a name that is the same on every machine. */
  ofEverySite<T>(section: SiteSection<Keys, T>): Map<string, T>;
  /** Whether the crawl is to leave nothing behind, and so to use no server that the configuration names. */
  isTemporary: boolean;
  /** Whether the base URL is to be the only starting point. */
  isOneStart: boolean;
  warn(message: string): void;
}

/** Keys of `jspider.properties`. */
export interface GeneralSection<Known extends Keys = Keys, T = unknown> extends Section<Known, T> {
  /** Called once, after the site sections. It may throw `problem(values.setting(key), …)`. */
  read(values: Values<Known>, context: GeneralContext): T;
  /** What the section changes in the store's settings, also for a command that only reads a crawl. */
  storage?(values: Values<Known>): Partial<Settings['storage']>;
}

export interface FeatureKeys {
  general?: GeneralSection;
  site?: SiteSection;
}

/** Infers the types of a section. */
export function generalSection<Known extends Keys, T>(section: GeneralSection<Known, T>): GeneralSection<Known, T> {
  return section;
}

/** Infers the types of a section. */
export function siteSection<Known extends Keys, T>(section: SiteSection<Known, T>): SiteSection<Known, T> {
  return section;
}

/** Reads each section once, and returns a function that looks up the results. */
export function readSections<S>(sections: S[], read: (section: S) => unknown): <T>(section: S) => T {
  const values = new Map(sections.map((section) => [section, read(section)]));
  return <T>(section: S): T => {
    if (!values.has(section)) throw new Error('This section is not among the keys of any listed feature.');
    return values.get(section) as T;
  };
}

// How a feature adds keys to the configuration. It declares a section, and reads it back with `valuesOf(section)`.
import type { Keys } from './schema.js';
import type { Settings } from './settings.js';
import type { Values } from './Values.js';

interface Section<Known extends Keys, T> {
  keys: Known;
  /** Its part of `scopeFingerprint`: what decides which URLs are crawled. No secret. */
  scope?(value: T): unknown;
  /** Its part of `fingerprint`: whatever else the nodes of a cluster must agree on. No secret. */
  shared?(value: T): unknown;
}

/** Keys of `sites/NAME.properties`. */
export interface SiteSection<Known extends Keys = Keys, T = unknown> extends Section<Known, T> {
  /** Called once for each way in which the sites' files can combine, before the first request. */
  read(values: Values<Known>): T;
}

export interface GeneralContext {
  /** A site section's value for each way in which the sites' files can combine. */
  ofEverySite<T>(section: SiteSection<Keys, T>): T[];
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
  /** What it changes in the store's settings, also for a command that only reads a crawl. */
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

/** Reads each section once, and gives the function that answers with the results. */
export function readSections<S>(sections: S[], read: (section: S) => unknown): <T>(section: S) => T {
  const values = new Map(sections.map((section) => [section, read(section)]));
  return <T>(section: S): T => {
    if (!values.has(section)) throw new Error('This section is not among the keys of any listed feature.');
    return values.get(section) as T;
  };
}

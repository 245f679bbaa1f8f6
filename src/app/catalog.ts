import { Catalog } from '../config/Catalog.js';
import type { FeatureKeys } from '../config/sections.js';
import * as features from './features.js';

/** The keys of the core and of every listed feature. */
export const CATALOG = new Catalog(
  Object.values<{ name: string; keys?: FeatureKeys }>(features).map(({ keys }) => keys ?? {}),
);

import { Catalog } from '../config/Catalog.js';
import { FEATURES } from './listedFeatures.js';

/** The keys of the core and of every listed feature. */
export const CATALOG = new Catalog(FEATURES.map(({ keys }) => keys ?? {}));

import { Catalog } from '../config/Catalog.js';
import { FEATURES } from './listedFeatures.js';
import { SERVE } from './serve/settings.js';

/** The keys of the core, of every listed feature and of the server. */
export const CATALOG = new Catalog([...FEATURES.map(({ keys }) => keys ?? {}), { general: SERVE }]);

import type { Wording } from '../model/Reason.js';
import { FEATURES } from './listedFeatures.js';

/** The words for the reasons of every listed feature. */
export const WORDING: Wording = Object.assign({}, ...FEATURES.map(({ wording }) => wording));

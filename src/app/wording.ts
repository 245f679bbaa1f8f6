import type { Wording } from '../model/Reason.js';
import * as features from './features.js';

/** The words for the reasons of every listed feature. */
export const WORDING: Wording = Object.assign(
  {},
  ...Object.values<{ name: string; wording?: Wording }>(features).map(({ wording }) => wording),
);

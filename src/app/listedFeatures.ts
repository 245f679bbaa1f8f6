import type { Feature } from '../engine/Feature.js';
import * as features from './features.js';

export const FEATURES: Feature[] = Object.values(features);

export function featureNamed(wanted: string): Feature {
  return FEATURES.find(({ name }) => name === wanted) as Feature;
}

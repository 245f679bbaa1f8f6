import { createRequire } from 'node:module';

// Loaded on first use: thinker threads reach this folder through the public API, and read no configuration.
const require = createRequire(import.meta.url);

export const convict = (): typeof import('convict') => require('convict');
export const propertiesParser = (): typeof import('properties-file/parser') => require('properties-file/parser');
export const levenshtein = (): typeof import('fastest-levenshtein') => require('fastest-levenshtein');

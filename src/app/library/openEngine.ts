import type { Engine, EngineOptions } from '../../api/engine.js';

/** For a program that keeps running, and fetches for many callers. */
export async function openEngine(options: EngineOptions = {}): Promise<Engine> {
  // Plugins import this module on the thinkers too, where the engine is dead weight.
  return (await import('./SharedEngine.js')).SharedEngine.open(options);
}

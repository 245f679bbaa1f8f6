import type { Cause } from '../api/records.js';
import type { RobotsRules } from './robotsRules.js';

/** RFC 9309 2.4. */
const LIFETIME_MS = 24 * 60 * 60 * 1000;

export type RobotsKnowledge =
  { kind: 'rules'; rules: RobotsRules } | { kind: 'none' } | { kind: 'unreachable'; cause: Cause; reason: string };

/** What is known of one origin's robots.txt. */
export class SiteRobots {
  known: RobotsKnowledge | undefined;
  /** Whether it is being fetched. */
  awaited = false;
  #expiresAt = 0;

  get due(): boolean {
    return !this.awaited && Date.now() >= this.#expiresAt;
  }

  get sitemaps(): string[] {
    return this.known?.kind === 'rules' ? this.known.rules.sitemaps : [];
  }

  /** A file that can no longer be reached keeps its last rules. */
  learn(knowledge: RobotsKnowledge): void {
    if (knowledge.kind !== 'unreachable' || !this.known) this.known = knowledge;
    this.awaited = false;
    this.#expiresAt = Date.now() + LIFETIME_MS;
  }
}

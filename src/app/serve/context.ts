import type { HttpBindings } from '@hono/node-server';
import type { Context, Hono } from 'hono';
import { guardedStart } from '../library/guardedStart.js';
import type { SharedEngine } from '../library/SharedEngine.js';
import type { Jobs } from './Jobs.js';
import type { Limits } from './settings.js';

export type Api = Hono<{ Bindings: HttpBindings }>;
export type Call = Context<{ Bindings: HttpBindings }>;

export interface Services {
  engine: SharedEngine;
  jobs: Jobs;
  limits: Limits;
}

/** The server's origin as the caller knows it, also behind a proxy that ends TLS. */
export function ownOrigin({ req }: Call): string {
  return `${req.header('x-forwarded-proto') === 'https' ? 'https' : 'http'}://${new URL(req.url).host}`;
}

/** A caller's URL as it is requested, and as answers name it. Throws for one that is not http or https. */
export function spellingsOf(given: string): { requested: string; shown: string; whole: string } {
  const text = given.trim();
  const { url, auth } = guardedStart(text);
  return { requested: url, shown: auth ? url : text, whole: /^https?:\/\//i.test(text) ? text : url };
}

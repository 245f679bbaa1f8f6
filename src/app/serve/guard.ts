import { hash, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import type { MiddlewareHandler } from 'hono';
import { ApiError } from './ApiError.js';

export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || host === '[::1]' || (isIP(host) === 4 && host.startsWith('127.'));
}

function isSame(one: string, other: string): boolean {
  return timingSafeEqual(hash('sha256', one, 'buffer'), hash('sha256', other, 'buffer'));
}

/** A web page can have its own name lead to loopback, and would then be this server's own origin. */
export const loopbackOnly: MiddlewareHandler = (context, next) => {
  if (isLoopback(new URL(context.req.url).hostname)) return next();
  throw new ApiError(
    403,
    'FORBIDDEN',
    'Without JSPIDER_TOKEN, this server answers only to localhost and loopback addresses.',
  );
};

/** A browser marks each request that a page makes, and programs do not. */
export const noWebPages: MiddlewareHandler = ({ req }, next) => {
  if (req.header('origin') === undefined && (req.header('sec-fetch-site') ?? 'none') === 'none') return next();
  throw new ApiError(403, 'FORBIDDEN', 'Web pages may not use this server.');
};

export function withToken(token: string): MiddlewareHandler {
  return ({ req }, next) => {
    if (isSame(/^bearer +(.*)/i.exec(req.header('authorization') ?? '')?.[1] ?? '', token)) return next();
    throw new ApiError(
      401,
      'UNAUTHORIZED',
      "Send the server's JSPIDER_TOKEN as the API key: Authorization: Bearer TOKEN.",
    );
  };
}

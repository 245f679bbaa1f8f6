import { createHash } from 'node:crypto';
import type { Document } from '../format.js';

/** The same for pages with the same content. */
export const digestOf = ({ title, markdown, headings, noindex }: Document): string =>
  createHash('sha1')
    .update(JSON.stringify([title, headings, noindex]))
    .update(markdown)
    .digest('base64');

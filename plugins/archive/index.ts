import { decodeHTML } from 'entities';
import type { Plugin } from '../../src/index.js';
import type { ArchivedPage } from './writeWacz.js';

const TITLE = /<title[^<>]{0,200}>([^<]{0,300})/i;

export default {
  name: 'archive',
  bodies: true,
  subrequests: true,
  think(page): void {
    const title = decodeHTML(TITLE.exec(page.text)?.[1] ?? '')
      .replace(/\s+/g, ' ')
      .trim();
    if (page.request.method === 'GET') page.emit('archived', { url: page.url, title } satisfies ArchivedPage);
  },
  async finish(context): Promise<void> {
    await (await import('./writeWacz.js')).writeWacz(context);
  },
} satisfies Plugin;

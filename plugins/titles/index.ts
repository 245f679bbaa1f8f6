import { type Plugin, select } from '../../src/index.js';

export default {
  name: 'titles',
  think({ url, title, root, emit }): void {
    const description = select(root, 'meta[name=description][content]')[0]?.attribs.content.trim();
    emit('titles', { url, title: title || undefined, description: description || undefined });
  },
} satisfies Plugin;

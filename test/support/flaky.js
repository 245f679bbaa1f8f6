import { answer, serve } from './site.js';

/** Answers /busy with a 503 the first time, and never answers /dropped and /reset. Other pages say where they are. */
export function serveFlaky(t) {
  const seen = new Set();
  return serve(t, (target) => {
    const isFirst = !seen.has(target);
    seen.add(target);
    if (target === '/robots.txt') return undefined;
    if (target === '/dropped') return ({ socket }) => socket.destroy();
    if (target === '/reset') return ({ socket }) => socket.resetAndDestroy();
    return isFirst && target.startsWith('/busy') ? answer(503) : `<p>At ${target}</p>`;
  });
}

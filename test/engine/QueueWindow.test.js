import { setImmediate as nextTurn } from 'node:timers/promises';
import t from 'tap';
import { QueueWindow } from '../../build/src/engine/QueueWindow.js';
import { packRequest } from '../../build/src/model/QueuedRequest.js';

t.test('each row of 2,500 sites is handed out once, with at most 1,000 sites in memory', async (t) => {
  const waiting = new Map();
  let position = 0;
  const queue = (site) => waiting.set(site, [...(waiting.get(site) ?? []), ++position]);
  for (let site = 0; site < 2500; site++) for (let row = 0; row < (site % 100 ? 1 : 40); row++) queue(`s${site}`);
  const rowsOf = ([site, after]) => waiting.get(site).filter((at) => at > after);
  const take = async (sites, limit) =>
    sites.map((cursor) =>
      rowsOf(cursor)
        .slice(0, limit)
        .map((at) => packRequest({ site: cursor[0], position: at, run: 1, notes: {} })),
    );
  const window = new QueueWindow({ read: async () => [...waiting.keys()], service: { take } }, 64);
  const [open, done] = [[], []];
  let mostSites = 0;
  await window.start({
    add: (requests) => open.push(...requests),
    waiting: (site) => open.filter((request) => site === undefined || request.site === site).length,
    fail: (error) => t.error(error),
  });
  for (await nextTurn(); open.length > 0; await nextTurn()) {
    mostSites = Math.max(mostSites, new Set(open.map(({ site }) => site)).size);
    const committed = open.splice(0, 300);
    for (const { site, position } of committed) {
      waiting.set(
        site,
        waiting.get(site).filter((at) => at !== position),
      );
      done.push(position);
    }
    // A link leads back to a site that has been finished.
    const isLinked = done.length < 2000;
    if (isLinked) queue('s1');
    window.committed(new Map(isLinked ? [['s1', [position]]] : []), committed);
  }
  t.strictSame([done.length, new Set(done).size, mostSites], [position, position, 1000]);
});

import t from 'tap';
import { adaptive } from '../../../build/src/config/builtin/throttles/adaptive.js';
import { distributedLoad } from '../../../build/src/config/builtin/throttles/distributedLoad.js';
import { simultaneousUsers } from '../../../build/src/config/builtin/throttles/simultaneousUsers.js';

/** Makes requests one after the other on a clock of its own. Returns each one's status and the gap before it. */
function simulate(throttle, config, count, server, spiders = 4) {
  const pace = throttle.create(config, { origin: 'http://site.test', spiders });
  let [now, last] = [0, 0];
  return Array.from({ length: count }, (_, index) => {
    const startedAt = Math.max(now, pace.nextAt());
    const gap = startedAt - last;
    const { status = 200, latencyMs = 0 } = server(index, gap) ?? {};
    pace.started(startedAt);
    [now, last] = [startedAt + latencyMs, startedAt];
    pace.finished?.({ status, startedAt, latencyMs, retry: false }, now);
    return { gap: Math.round(gap), status };
  });
}

const gapsOf = (requests) => requests.slice(1).map(({ gap }) => gap);

t.test('the default never passes its ceiling, slows on 429 and 503, and recovers', async (t) => {
  for (const status of [429, 503]) {
    const gaps = gapsOf(simulate(adaptive, { interval: 100 }, 40, (index) => index >= 2 && index < 6 && { status }));
    t.strictSame(gaps.slice(0, 6), [100, 100, 200, 300, 500, 900]);
    t.strictSame([Math.min(...gaps), gaps.at(-1)], [100, 100]);
  }
});

t.test('it settles just under a rate limit', async (t) => {
  for (const limit of [150, 400, 1000]) {
    const requests = simulate(adaptive, { interval: 100 }, 500, (_, gap) => gap < limit && { status: 429 }).slice(20);
    const refused = requests.filter(({ status }) => status === 429);
    t.ok(refused.length < requests.length / 10, `${refused.length} refusals`);
    t.ok(gapsOf(requests).reduce((sum, gap) => sum + gap) < 1.4 * limit * requests.length);
  }
});

t.test('it slows when latency rises, but not for one slow page or a site that is always slow', async (t) => {
  const addedWait = (latencyAt) => {
    const pace = adaptive.create({ interval: 0 }, { spiders: 4 });
    pace.started(0);
    return Array.from({ length: 300 }, (_, index) => {
      pace.finished({ status: 200, startedAt: 0, latencyMs: latencyAt(index), retry: false }, 0);
      return pace.nextAt();
    });
  };
  t.equal(Math.max(...addedWait(() => 2000), ...addedWait((index) => (index === 9 ? 5000 : 50))), 0);
  const waits = addedWait((index) => (index < 10 ? 50 : 1000));
  t.strictSame([waits[9], waits[20], waits.at(-1)], [0, 500, 0]);
  t.equal(Math.max(...addedWait((index) => (index < 2 ? 2 : 400 + (index % 5)))), 0, 'behind a cached home page');
  t.equal(addedWait((index) => 300 * Math.min(Math.max(index, 0.1), 8))[9], 1200, 'a queue from the start');
});

t.test('a fast robots.txt is not taken for the usual latency of a slow site', async (t) => {
  for (const robots of [[200], [404], [301, 302, 200]]) {
    const server = (index) => (index < robots.length ? { status: robots[index], latencyMs: 2 } : { latencyMs: 1000 });
    const gaps = gapsOf(simulate(adaptive, { interval: 100 }, 100, server, 1));
    t.equal(Math.max(...gaps), 1000);
  }
});

t.test("JSpider's two throttles keep their times", async (t) => {
  const quick = () => ({ latencyMs: 10 });
  t.strictSame(gapsOf(simulate(distributedLoad, { interval: 250 }, 4, quick)), [250, 250, 250]);
  const thinktime = { min: 500, max: 500 };
  t.strictSame(gapsOf(simulate(simultaneousUsers, { thinktime }, 5, quick, 2)), [10, 500, 10, 500]);
});

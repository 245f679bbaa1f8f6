import { randomUUID } from 'node:crypto';
import type { RedisLink } from './RedisLink.js';

/** How soon to ask again at a gate that another node has reserved, and is about to pass. */
const RESERVED_MS = 10;

// KEYS: gate, pause. ARGV: node, ms. Returns 0, or how long to wait.
const RESERVE = `
  local pause = redis.call('PTTL', KEYS[2])
  if pause > 0 then return pause end
  local holder = redis.call('GET', KEYS[1])
  if holder == 'shut' then return math.max(1, redis.call('PTTL', KEYS[1])) end
  if holder and holder ~= ARGV[1] then return ${RESERVED_MS} end
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
  return 0`;

// KEYS: gate. ARGV: node, ms.
const PASS = `
  if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
  if tonumber(ARGV[2]) > 0 then redis.call('SET', KEYS[1], 'shut', 'PX', ARGV[2]) end`;

// KEYS: pause. ARGV: ms, channel, message.
const PAUSE = `
  if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[1]) then redis.call('SET', KEYS[1], '', 'PX', ARGV[1]) end
  redis.call('PUBLISH', ARGV[2], ARGV[3])`;

/**
 * Each site's interval and Retry-After, as keys that expire. Only durations are sent, so the nodes' clocks may differ.
 */
export class SiteGates {
  readonly #node = randomUUID();
  readonly #channel: string;

  constructor(
    private readonly redis: RedisLink,
    private readonly prefix: string,
  ) {
    this.#channel = `${prefix}:pauses`;
  }

  async onPause(listener: (site: string, ms: number) => void): Promise<void> {
    this.redis.subscriber.on('message', (_channel, message) => listener(...(JSON.parse(message) as [string, number])));
    await this.redis.subscriber.subscribe(this.#channel);
  }

  /** Resolves to 0 when the site's next request is this node's for `holdMs`, and else to the time to wait. */
  reserve(site: string, holdMs: number): Promise<number> {
    const keys = [this.#key('gate', site), this.#key('pause', site)];
    return this.redis.commands.eval(RESERVE, 2, ...keys, this.#node, Math.ceil(holdMs)) as Promise<number>;
  }

  /** Ends a reservation, and shuts the gate for `gapMs`. */
  async pass(site: string, gapMs: number): Promise<void> {
    await this.redis.commands.eval(PASS, 1, this.#key('gate', site), this.#node, Math.ceil(gapMs));
  }

  async pause(site: string, ms: number): Promise<void> {
    const message = JSON.stringify([site, ms]);
    await this.redis.commands.eval(PAUSE, 1, this.#key('pause', site), Math.ceil(ms), this.#channel, message);
  }

  #key(kind: 'gate' | 'pause', site: string): string {
    return `${this.prefix}:${kind}:${site}`;
  }
}

import { packResponse, type SpiderMessage, type SpiderResult } from './protocol.js';

/** While a site has requests waiting at the spider, results gather for this long, or until there are this many. */
const GATHER_MS = 5;
const MOST_RESULTS = 48;

/** Gathers a spider's results and cookies into numbered messages to the main thread. */
export class Outbox {
  #message: SpiderMessage = { number: 1, cookies: [], ids: [], results: [] };
  #timer: NodeJS.Timeout | undefined;
  #immediate: NodeJS.Immediate | undefined;

  constructor(private readonly post: (message: SpiderMessage) => void) {}

  /** The number of the message that will carry what is added now. */
  get number(): number {
    return this.#message.number;
  }

  addCookies(url: string, setCookies: string[], urgent: boolean): void {
    this.#message.cookies.push([url, setCookies]);
    this.#schedule(urgent);
  }

  addResult(id: number, result: SpiderResult, urgent: boolean): void {
    this.#message.ids.push(id);
    this.#message.results.push('status' in result ? packResponse(result) : result);
    this.#schedule(urgent || this.#message.ids.length >= MOST_RESULTS);
  }

  /** Even an urgent message waits for the requests that end in the same iteration of the event loop. */
  #schedule(urgent: boolean): void {
    if (urgent) this.#immediate ??= setImmediate(this.#send);
    else this.#timer ??= setTimeout(this.#send, GATHER_MS);
  }

  readonly #send = (): void => {
    clearTimeout(this.#timer);
    clearImmediate(this.#immediate);
    this.#timer = this.#immediate = undefined;
    this.post(this.#message);
    this.#message = { number: this.number + 1, cookies: [], ids: [], results: [] };
  };
}

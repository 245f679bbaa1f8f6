import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../api/errors.js';
import { withData } from './document.js';
import { derivedId } from './ids.js';
import type { Job, JobServices } from './Job.js';
import type { WebhookRequest } from './requests.js';

type Event = NonNullable<WebhookRequest['events']>[number];

const PAUSES_MS = [1000, 4000, 15_000];
/** After so many events in a row were given up, only the last one is still sent. */
const MOST_LOST = 3;

/** Tells a job's webhook of its start, each page and its end, in order. After a kill, the last event may come again. */
export class Webhook {
  #isSending = false;
  #isStopped = false;
  #lost = 0;

  constructor(
    private readonly job: Job,
    private readonly services: JobServices,
  ) {}

  catchUp(): void {
    if (this.#isSending || !this.job.state.webhook) return;
    this.#isSending = true;
    this.#sendAll().catch((error) =>
      this.services.log.warn(`The webhook of job ${this.job.state.id}: ${messageOf(error)}`),
    );
  }

  stop(): void {
    this.#isStopped = true;
  }

  /** The position is 1 after the start, and then one more than the last result's number. */
  async #sendAll(): Promise<void> {
    const { job } = this;
    const { results, state } = job;
    try {
      while (!this.#isStopped && state.webhook) {
        const told = results.webhookPosition;
        const { jsons, last } = results.after(told - 1, told === 0 || state.status === 'cancelled' ? 0 : 1, 0);
        if (told === 0) await this.#send('started', 0, []);
        else if (jsons.length > 0 && this.#lost < MOST_LOST) await this.#send('page', last, jsons);
        else if (job.isRunning) return;
        else {
          if (state.status === 'completed' || state.status === 'failed') await this.#send(state.status, 0, []);
          if (this.#isStopped) return;
          state.webhook = undefined;
          return job.save();
        }
        if (!this.#isStopped) results.webhookPosition = told === 0 ? 1 : last + 1;
      }
    } finally {
      this.#isSending = false;
    }
  }

  async #send(event: Event, number: number, jsons: string[]): Promise<void> {
    const { id, kind, error, webhook } = this.job.state;
    const { url, headers, metadata, events } = webhook as WebhookRequest;
    if (events && !events.includes(event)) return;
    const type = `${kind === 'batch' ? 'batch_scrape' : 'crawl'}.${event}`;
    const fields = { success: event !== 'failed', type, id, webhookId: derivedId(id, event, number), metadata };
    const body = withData({ ...fields, error: event === 'failed' ? error : undefined }, jsons);
    const secret = process.env.JSPIDER_WEBHOOK_SECRET;
    const signature = secret && {
      'X-Firecrawl-Signature': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    };

    for (const pauseMs of [0, ...PAUSES_MS]) {
      if (pauseMs > 0) await sleep(pauseMs, undefined, { ref: false });
      if (this.#isStopped) return;
      if (await this.services.engine.post(url, body, { ...headers, ...signature })) {
        this.#lost = 0;
        return;
      }
    }
    this.#lost++;
    this.services.log.warn(`The webhook of job ${id} did not take its ${type}.`);
  }
}

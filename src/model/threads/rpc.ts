import { type MessagePort, Worker } from 'node:worker_threads';
import { ConfigError, codeOf, messageOf } from '../../api/errors.js';

type Functions<Api> = { [Name in keyof Api]: (...args: never[]) => unknown };

/** Another thread's functions, as they are called from here. */
export type Remote<Api extends Functions<Api>> = {
  [Name in keyof Api]: (...args: Parameters<Api[Name]>) => Promise<Awaited<ReturnType<Api[Name]>>>;
};

/** A structured clone of an error would lose its class and its code. */
interface Thrown {
  message: string;
  stack: string | undefined;
  code: string | undefined;
  isConfigError: boolean;
}

function thrownOf(error: unknown): Thrown {
  const stack = error instanceof Error ? error.stack : undefined;
  return { message: messageOf(error), stack, code: codeOf(error), isConfigError: error instanceof ConfigError };
}

function errorOf({ message, stack, code, isConfigError }: Thrown): Error {
  return Object.assign(new (isConfigError ? ConfigError : Error)(message), { code, stack });
}

type Message = { id: number; name: string; args: unknown[] } | { id: number; value?: unknown; thrown?: Thrown };

/** Calls between two threads, in both directions. A worker keeps the process alive only while a call to it is open. */
export class Rpc<Api extends Functions<Api>> {
  readonly remote = new Proxy({} as Remote<Api>, {
    get:
      (_, name): unknown =>
      (...args: never) =>
        this.#call(name as keyof Api, args),
  });
  readonly #open = new Map<number, { resolve(value: never): void; reject(error: unknown): void }>();
  #local: object = {};
  #nextId = 0;
  #failure: unknown;

  constructor(private readonly port: MessagePort | Worker) {
    port.on('message', (message: Message) => void this.#receive(message));
  }

  /** Answers the other thread's calls with this object's methods. */
  serve(local: object): void {
    this.#local = local;
  }

  #call<Name extends keyof Api>(name: Name, args: Parameters<Api[Name]>): Promise<Awaited<ReturnType<Api[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.port.postMessage({ id: this.#nextId, name, args });
      if (this.#open.size === 0) this.port.ref();
      this.#open.set(this.#nextId++, { resolve, reject });
    });
  }

  /** Rejects the open calls and all later ones, for when the other thread has ended. */
  fail(error: unknown): void {
    this.#failure ??= error;
    for (const { reject } of this.#open.values()) reject(this.#failure);
    this.#open.clear();
  }

  async #receive(message: Message): Promise<void> {
    const { id } = message;
    if ('name' in message) {
      try {
        const local = this.#local as Record<string, (...args: unknown[]) => unknown>;
        this.port.postMessage({ id, value: await local[message.name](...message.args) });
      } catch (error) {
        this.port.postMessage({ id, thrown: thrownOf(error) });
      }
      return;
    }
    const { value, thrown } = message;
    const call = this.#open.get(id);
    this.#open.delete(id);
    if (this.#open.size === 0 && this.port instanceof Worker) this.port.unref();
    if (thrown) call?.reject(errorOf(thrown));
    else call?.resolve(value as never);
  }
}

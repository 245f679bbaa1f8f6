// biome-ignore-all lint/performance/useDomNodeTextContent: only the text that is shown counts
// The function's source is sent to the browser, to run before each page's own scripts. So it must be self-contained.

/** The state of a page at a moment when it has no task to run. */
export interface PageState {
  /** Grows with the page's text and links. Digits do not count, so that a clock changes nothing. */
  size: number;
  /** Whether the page is empty, or says that it is loading. */
  isUnfinished: boolean;
  /** Whether the page and its frames have loaded, and no script waits for the browser, as for a response's body. */
  isParsed: boolean;
  /** Counts the tasks that scripts have posted to themselves, as React does between the slices of its work. */
  tasks: number;
  /** Whether the page has set a timer that is worth running early. */
  hasTimer: boolean;
  /** Whether the page has work that cannot be watched, as in a worker. */
  hasBackgroundWork: boolean;
}

export interface Watcher {
  /** With `runsTimer`, the next timer first fires ahead of its time, and the page's clock moves on with it. */
  probe(runsTimer: boolean): Promise<PageState>;
  /** Lets timers run early again, after a click or a scroll. */
  startOver(): void;
  shownText(): string;
  saysLoading(text: string): boolean;
  /** The selectors that scripts have found nothing for. */
  missed: Set<string>;
  /** Whether a script watches for elements to come into view. */
  watchesScrolling: boolean;
  /** The elements that it watches. */
  watched: Set<Element>;
  shadowRoots: ShadowRoot[];
  /** The largest element that scrolls. */
  largestPane(): Element | undefined;
  /** That element, if it fills much of the window and scrolls in the document's stead. */
  mainPane(): Element | undefined;
}

type StartTimer = (handler: TimerHandler, ms?: number) => number;

export function watchPage(name: string): void {
  for (const api of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport'])
    Reflect.deleteProperty(window, api);
  window.open = (): null => null;
  window.print = window.close = (): void => undefined;
  // No service worker runs, but the script that registers one goes on with the answer.
  const registration = Object.assign(new EventTarget(), {
    scope: location.href,
    update: async (): Promise<void> => {},
  });
  if (navigator.serviceWorker) Object.assign(navigator.serviceWorker, { register: async () => registration });

  // biome-ignore lint/suspicious/noExplicitAny: any function or class of the browser
  function observe(owner: any, member: string, used: (result: any, args: any[]) => unknown): void {
    const told = <T>(result: T, args: unknown[]): T => {
      used(result, args);
      return result;
    };
    if (!owner?.[member]) return;
    owner[member] = new Proxy(owner[member], {
      apply: (...call) => told(Reflect.apply(...call), call[2]),
      construct: (...call) => told(Reflect.construct(...call), call[1]),
    });
  }
  // The spider ends a stream of events once it is quiet. The page is not to take that for a lost connection.
  observe(window, 'EventSource', (source: EventSource) => {
    let hasOpened = false;
    const hush = (event: Event): void => {
      if (!hasOpened || event instanceof MessageEvent) return;
      event.stopImmediatePropagation();
      source.close();
    };
    source.addEventListener('open', () => (hasOpened = true));
    source.addEventListener('error', hush);
  });
  const top = window === window.top ? undefined : window.frameElement?.ownerDocument.defaultView;
  observe(Element.prototype, 'attachShadow', (root) => Reflect.get(top ?? window, name)?.shadowRoots.push(root));
  if (window !== window.top || location.protocol === 'about:') return;

  /** How far the clock may be put forward, and how often one timer may fire early without adding content. */
  const FINISHED = { aheadMs: 3000, firings: 2 };
  const UNFINISHED = { aheadMs: 15_000, firings: 40 };
  const MOST_PRODUCTIVE_FIRINGS = 30;
  const MOST_MISSED = 200;
  /** A frame that never loads, or a stream that a script feeds by itself, is not waited for any longer. */
  const MOST_WAIT_MS = 3000;
  const LOADING =
    /^\W{0,3}(loading|please wait|laden|lädt|chargement|cargando|加载中)([\w ]{0,30}(…|\.\.\.))?\W{0,3}$/im;
  const MOUNTS = 'main, #app, #root, #__next, #__nuxt, app-root, article#main';

  interface Timer {
    run(): void;
    due: number;
    every: number | undefined;
    /** Identifies the timer across the rounds of a loop. */
    source: string;
  }
  const timers = new Map<number, Timer>();
  const firings = new Map<string, { all: number; unproductive: number }>();
  const shadowRoots: ShadowRoot[] = [];
  const { setTimeout, setInterval, clearTimeout, requestAnimationFrame } = window;
  const [realNow, realDate] = [performance.now.bind(performance), Date.now];
  let [ahead, aheadAtStart, largest] = [0, 0, 0];
  let [hasBackgroundWork, needsFrame, isUnfinished] = [false, false, true];
  let lastFired: string | undefined;
  const missed = new Set<string>();
  let [tasks, promises, isProbing] = [0, 0, false];
  let [parsedAt, idleAt]: (number | undefined)[] = [];
  document.addEventListener('DOMContentLoaded', () => {
    parsedAt = realNow();
  });

  const now = (): number => realNow() + ahead;
  performance.now = now;
  Date.now = (): number => realDate() + Math.round(ahead);

  const tracked =
    (start: StartTimer, repeats: boolean): StartTimer =>
    (handler: TimerHandler, delay?: number, ...args: unknown[]): number => {
      if (typeof handler !== 'function') return start(handler, delay);
      const ms = Math.max(0, Number(delay) || 0);
      const run = (): void => {
        if (repeats) timer.due = now() + ms;
        else timers.delete(id);
        handler.apply(window, args);
      };
      const timer = {
        run,
        due: now() + ms,
        every: repeats ? ms : undefined,
        source: `${ms} ${String(handler).slice(0, 200)}`,
      };
      const id = start(run, ms);
      timers.set(id, timer);
      return id;
    };
  const clear = (id: number): void => {
    timers.delete(id);
    clearTimeout(id);
  };
  Object.assign(window, {
    setTimeout: tracked(setTimeout, false),
    setInterval: tracked(setInterval, true),
    clearTimeout: clear,
    clearInterval: clear,
  });

  for (const api of ['Worker', 'SharedWorker', 'requestIdleCallback'])
    observe(window, api, () => (hasBackgroundWork = true));
  observe(IDBFactory.prototype, 'open', () => (hasBackgroundWork = true));
  observe(WebAssembly, 'instantiateStreaming', () => (hasBackgroundWork = true));
  for (const api of ['requestAnimationFrame', 'IntersectionObserver', 'ResizeObserver'])
    observe(window, api, () => (needsFrame = true));

  observe(window, 'IntersectionObserver', () => (watcher.watchesScrolling = true));
  observe(IntersectionObserver.prototype, 'observe', (_, [element]) => watcher.watched.add(element));
  observe(MessagePort.prototype, 'postMessage', () => tasks++);

  const awaited = (promise: Promise<unknown>): void => {
    const settled = (): void => {
      promises--;
      tasks++;
    };
    promises++;
    promise.then(settled, settled);
  };
  for (const [owner, members] of [
    [Response.prototype, 'json text arrayBuffer blob bytes formData'],
    [Blob.prototype, 'text arrayBuffer bytes'],
    [ReadableStreamDefaultReader.prototype, 'read'],
    [window.SubtleCrypto?.prototype, 'decrypt deriveBits deriveKey digest importKey'],
    [WebAssembly, 'compile instantiate'],
  ] as const) {
    for (const member of members.split(' ')) observe(owner, member, awaited);
  }

  for (const [member, prefix] of [
    ['getElementById', '#'],
    ['getElementsByClassName', '.'],
    ['getElementsByTagName', ''],
    ['querySelector', ''],
    ['querySelectorAll', ''],
  ]) {
    const note = (found: { length?: number } | null, [selector]: string[]): unknown =>
      !isProbing && (!found || found.length === 0) && missed.size < MOST_MISSED && missed.add(prefix + selector);
    for (const { prototype } of [Document, Element]) observe(prototype, member, note);
  }

  function nextTimer(): [number, Timer] | undefined {
    const limits = isUnfinished ? UNFINISHED : FINISHED;
    const latest = realNow() + aheadAtStart + limits.aheadMs;
    let next: [number, Timer] | undefined;
    for (const [id, timer] of timers) {
      const { all, unproductive } = firings.get(timer.source) ?? { all: 0, unproductive: 0 };
      if (unproductive >= limits.firings || all - unproductive >= MOST_PRODUCTIVE_FIRINGS) continue;
      if (timer.due <= (next?.[1].due ?? latest) && timer.due !== next?.[1].due) next = [id, timer];
    }
    return next;
  }

  function fire([id, { run, due, every, source }]: [number, Timer]): void {
    const { all, unproductive } = firings.get(source) ?? { all: 0, unproductive: 0 };
    firings.set(source, { all: all + 1, unproductive: unproductive + 1 });
    lastFired = source;
    ahead += Math.max(0, due - now());
    if (every === undefined) clearTimeout(id);
    try {
      run();
    } catch (error) {
      reportError(error);
    }
  }

  function nextTask(): Promise<unknown> {
    return scheduler.postTask(() => undefined, { priority: 'background' });
  }

  function nextFrame(): Promise<unknown> {
    return new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, 500);
    });
  }

  function frames(): Document[] {
    return [...document.querySelectorAll('iframe')].flatMap(({ contentDocument }) => contentDocument ?? []);
  }

  function isLoaded(): boolean {
    if (promises === 0 || idleAt === undefined) idleAt = realNow();
    if (promises > 0 && realNow() - idleAt < MOST_WAIT_MS) return false;
    if ([document, ...frames()].every(({ readyState }) => readyState === 'complete')) return true;
    return parsedAt !== undefined && realNow() - parsedAt > MOST_WAIT_MS;
  }

  function shownText(): string {
    const declared = [...document.querySelectorAll('*')].flatMap(({ shadowRoot }) => shadowRoot ?? []);
    const roots = [...new Set([...shadowRoots, ...declared])];
    const inShadows = roots.flatMap((root) => [...root.children].filter((child) => child.localName !== 'style'));
    const parts = [document.body, ...frames().map(({ body }) => body), ...(inShadows as HTMLElement[])];
    return parts.map((part) => part?.innerText ?? '').join('\n');
  }

  function measure(): number {
    const roots = [document.body ?? document, ...shadowRoots, ...frames().flatMap(({ body }) => body ?? [])];
    const texts = roots.map((root) => root.textContent?.replace(/[\d\s]+/g, '').length ?? 0);
    return texts.reduce(
      (sum, length, index) => sum + length + roots[index].querySelectorAll('a, img, tr, li').length,
      0,
    );
  }

  function looksUnfinished(): boolean {
    if (!document.body || document.querySelector('[aria-busy=true]')) return true;
    const text = shownText();
    if (LOADING.test(text)) return true;
    const SHOWN = 'a, img, canvas, video, iframe, frame, input, embed, object, meta[http-equiv=refresh i]';
    if (text.trim() === '') return ![document, ...shadowRoots].some((root) => root.querySelector(SHOWN));
    const isEmpty = (mount: Element): boolean =>
      !mount.textContent?.trim() && !mount.querySelector('a, img, canvas, iframe');
    return shadowRoots.length === 0 && [...document.querySelectorAll(MOUNTS)].some(isEmpty);
  }

  function largestPane(): Element | undefined {
    const scrolls = (element: Element): boolean =>
      element !== document.scrollingElement &&
      element.scrollHeight > element.clientHeight &&
      /auto|scroll/.test(getComputedStyle(element).overflowY);
    const area = ({ clientWidth, clientHeight }: Element): number => clientWidth * clientHeight;
    const elements = [document, ...shadowRoots].flatMap((root) => [...root.querySelectorAll('*')]);
    return elements.filter(scrolls).sort((a, b) => area(b) - area(a))[0];
  }

  function mainPane(): Element | undefined {
    const pane = (document.scrollingElement?.scrollHeight ?? 0) < 1.5 * innerHeight ? largestPane() : undefined;
    return pane && pane.clientWidth > innerWidth / 3 && pane.clientHeight > innerHeight / 2 ? pane : undefined;
  }

  const watcher: Watcher = {
    largestPane,
    mainPane,
    shadowRoots,
    shownText,
    saysLoading: (text) => LOADING.test(text),
    missed,
    watchesScrolling: false,
    watched: new Set(),
    async probe(runsTimer): Promise<PageState> {
      const timer = runsTimer ? nextTimer() : undefined;
      if (timer) fire(timer);
      await nextTask();
      if (needsFrame) await nextFrame().then(nextTask);
      isProbing = true;
      const size = measure();
      const fired = size > largest && firings.get(lastFired ?? '');
      if (fired) fired.unproductive = Math.max(0, fired.unproductive - 1);
      largest = Math.max(largest, size);
      isUnfinished = looksUnfinished();
      const isParsed = isLoaded();
      isProbing = false;
      return { size, isUnfinished, isParsed, tasks, hasTimer: nextTimer() !== undefined, hasBackgroundWork };
    },
    startOver(): void {
      firings.clear();
      aheadAtStart = ahead;
      needsFrame = true;
    },
  };
  Object.defineProperty(window, name, { value: watcher });
}

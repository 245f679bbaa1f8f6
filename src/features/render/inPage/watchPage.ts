// biome-ignore-all lint/performance/useDomNodeTextContent: only the text that is shown counts
// The function's source is sent to the browser, to run before each page's own scripts. So it must be self-contained.

/** The state of a page at a moment when it has no task to run. */
export interface PageState {
  /** Grows with the page's text and links. Digits do not count, so that a clock changes nothing. */
  size: number;
  /** Whether the page is empty, or says that it is loading. */
  isUnfinished: boolean;
  isParsed: boolean;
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
  shadowRoots: ShadowRoot[];
}

export function watchPage(name: string): void {
  for (const api of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport'])
    Reflect.deleteProperty(window, api);
  window.open = (): null => null;
  window.print = window.close = (): void => undefined;
  if (window !== window.top || location.protocol === 'about:') return;

  /** How far the clock may be put forward, and how often one timer may fire early without adding content. */
  const FINISHED = { aheadMs: 3000, firings: 2 };
  const UNFINISHED = { aheadMs: 15_000, firings: 40 };
  const MOST_PRODUCTIVE_FIRINGS = 30;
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

  const now = (): number => realNow() + ahead;
  performance.now = now;
  Date.now = (): number => realDate() + Math.round(ahead);

  const tracked =
    (start: (handler: TimerHandler, ms?: number) => number, repeats: boolean) =>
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

  // biome-ignore lint/suspicious/noExplicitAny: any function or class of the browser
  function observe(owner: any, member: string, used: (result: any) => unknown): void {
    const told = <T>(result: T): T => {
      used(result);
      return result;
    };
    owner[member] &&= new Proxy(owner[member], {
      apply: (...call) => told(Reflect.apply(...call)),
      construct: (...call) => told(Reflect.construct(...call)),
    });
  }
  observe(Element.prototype, 'attachShadow', (root) => shadowRoots.push(root));
  for (const api of ['Worker', 'SharedWorker', 'requestIdleCallback'])
    observe(window, api, () => (hasBackgroundWork = true));
  observe(IDBFactory.prototype, 'open', () => (hasBackgroundWork = true));
  observe(WebAssembly, 'instantiateStreaming', () => (hasBackgroundWork = true));
  for (const api of ['requestAnimationFrame', 'IntersectionObserver', 'ResizeObserver'])
    observe(window, api, () => (needsFrame = true));

  // What an earlier page of this tab has stored must not decide what this one shows.
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (navigation?.type !== 'reload' && location.protocol.startsWith('http')) {
    localStorage.clear();
    sessionStorage.clear();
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

  function measure(): number {
    const roots = [document.body ?? document, ...shadowRoots];
    const texts = roots.map((root) => root.textContent?.replace(/[\d\s]+/g, '').length ?? 0);
    return texts.reduce(
      (sum, length, index) => sum + length + roots[index].querySelectorAll('a, img, tr, li').length,
      0,
    );
  }

  function looksUnfinished(): boolean {
    if (!document.body || document.querySelector('[aria-busy=true]')) return true;
    const inShadows = shadowRoots.map((root) => [...root.children].map((child) => (child as HTMLElement).innerText));
    const text = [document.body.innerText, ...inShadows.flat()].join('\n');
    if (LOADING.test(text)) return true;
    if (text.trim() === '') return !document.querySelector('a, img, canvas, video, iframe, input');
    const isEmpty = (mount: Element): boolean =>
      !mount.textContent?.trim() && !mount.querySelector('a, img, canvas, iframe');
    return shadowRoots.length === 0 && [...document.querySelectorAll(MOUNTS)].some(isEmpty);
  }

  const watcher: Watcher = {
    shadowRoots,
    async probe(runsTimer): Promise<PageState> {
      const timer = runsTimer ? nextTimer() : undefined;
      if (timer) fire(timer);
      await nextTask();
      if (needsFrame) await nextFrame().then(nextTask);
      const size = measure();
      const fired = size > largest && firings.get(lastFired ?? '');
      if (fired) fired.unproductive = Math.max(0, fired.unproductive - 1);
      largest = Math.max(largest, size);
      isUnfinished = looksUnfinished();
      const isParsed = document.readyState !== 'loading';
      return { size, isUnfinished, isParsed, hasTimer: nextTimer() !== undefined, hasBackgroundWork };
    },
    startOver(): void {
      firings.clear();
      aheadAtStart = ahead;
      needsFrame = true;
    },
  };
  Object.defineProperty(window, name, { value: watcher });
}

// The function's source is sent to the browser, so it must be self-contained.

/** Provided by the DevTools command line API. */
declare function getEventListeners(target: EventTarget): Record<string, { listener: unknown }[] | undefined>;

interface JQueryHandler {
  handler: unknown;
  selector?: string;
}

/** The URLs of the links whose click handlers ask for confirmation. No handler is run. */
export function linksThatAsk(): string[] {
  const asks = (handler: unknown): boolean => /confirm\w{0,30}\s?\(|\bswal(\.fire)?\(/i.test(String(handler));
  const { jQuery } = window as { jQuery?: { _data?(target: object, key: string): { click?: JQueryHandler[] } } };
  const ofJQuery = (target: object): JQueryHandler[] =>
    jQuery?._data?.(target, 'events')?.click?.filter(({ handler }) => asks(handler)) ?? [];
  const delegated = [document, document.body ?? document].flatMap(ofJQuery).flatMap(({ selector }) => selector ?? []);
  const isDelegated = (link: Element): boolean =>
    delegated.some((selector) => CSS.supports(`selector(:is(${selector}))`) && link.matches(`:is(${selector})`));
  // React and Vue keep handlers in properties of the element.
  const ofFramework = (link: Element): unknown[] =>
    Reflect.ownKeys(link).map((key) => {
      const handler = Reflect.get(link, key)?.onClick;
      return handler?.value ?? handler;
    });
  const hasOwn = (link: Element): boolean =>
    [...(getEventListeners(link).click ?? []).map(({ listener }) => listener), ...ofFramework(link)].some(asks);
  return [...document.querySelectorAll<HTMLAnchorElement>('a[href]')]
    .filter((link) => hasOwn(link) || ofJQuery(link).length > 0 || isDelegated(link))
    .map(({ href }) => String(href));
}

const DOMAIN = /;\s*domain\s*=\s*\.?([^;\s]+)/i;
const LIFETIME = /;\s*(max-age|expires)\s*=\s*([^;]*)/i;

function removes(setCookie: string): boolean {
  const [, attribute, value] = LIFETIME.exec(setCookie) ?? [];
  return attribute?.toLowerCase() === 'max-age' ? Number(value) <= 0 : Date.parse(value) <= Date.now();
}

/** The domains whose Cookie header may change. Many sites set in every response the cookie that was just sent. */
export function changedDomains(url: string, sent: string | undefined, setCookies: string[]): string[] {
  const pairs = sent?.split('; ') ?? [];
  const changes = setCookies.filter((text) => pairs.includes(text.split(';', 1)[0].trim()) === removes(text));
  return changes.map((text) => DOMAIN.exec(text)?.[1].toLowerCase() ?? new URL(url).hostname);
}

export function isWithin(url: string, domain: string): boolean {
  return `.${new URL(url).hostname}`.endsWith(`.${domain}`);
}

import { ConfigError } from '../api/errors.js';
import type { Log } from '../api/plugin.js';
import type { Settings } from '../config/settings.js';
import { Recipients } from '../config/sites/Recipients.js';
import { startingPoint } from '../config/sites/startingPoint.js';
import { INPUT } from '../features/lists/settings.js';
import { RENDERERS } from '../features/render/settings.js';
import { routeOf } from '../model/url/routes.js';
import { withoutParams } from '../model/url/stripParams.js';
import { fragmentOf } from '../model/url/target.js';
import type { SpiderContext } from './SpiderContext.js';

/** Reads the base URL, and the list that may stand beside it or in its place. */
export async function startsOf(
  baseUrl: string,
  publicUrl: string | undefined,
  settings: Settings,
  log: Log,
  signal: AbortSignal | undefined,
): Promise<Pick<SpiderContext, 'start' | 'list' | 'listAlone'>> {
  const { file, urls } = settings.valuesOf(INPUT);
  if (file === null && urls.length === 0) {
    const typed = startingPoint(baseUrl, publicUrl);
    const url = withoutParams(typed.url, settings.strippedParams);
    const route = settings.valuesOf(RENDERERS).enabled
      ? routeOf(url + fragmentOf(baseUrl.trim()), (id) => !/^\d+$/.test(id))
      : undefined;
    const recipients = new Recipients(settings.credentials);
    recipients.add(url);
    recipients.check();
    const start = { ...typed, url, route };
    return { start, list: undefined, listAlone: false };
  }
  const base = baseUrl === '' ? undefined : startingPoint(baseUrl, publicUrl);
  if (base?.mount || publicUrl !== undefined) {
    throw new ConfigError('A local folder is crawled alone, without further URLs or a list (-i).');
  }
  const list = await (await import('../features/lists/UrlList.js')).UrlList.read(base, settings, log, signal);
  const { max } = settings.site({ origin: new URL(list.first.url).origin, baseSite: true, typed: true });
  return { start: list.first, list, listAlone: max.depth === 0 };
}

import { Recipients } from '../config/sites/Recipients.js';
import { startingPoint } from '../config/sites/startingPoint.js';
import { isTypedOrigin } from '../model/base.js';
import { IS_BASE } from '../model/flags.js';
import { withoutParams } from '../model/url/stripParams.js';
import { isPublicHost } from '../spiders/addresses.js';
import { crawlName } from '../store/output/places.js';
import { baseFailure } from './baseUrl.js';
import type { StartRequest } from './Feature.js';
import type { StartingPoints } from './StartingPoints.js';

/** The base URL, as a list of one. Its redirects move the base site. */
export function oneStartingPoint({ baseUrl, settings, options }: StartRequest): StartingPoints {
  const typed = startingPoint(baseUrl, options.as);
  const first = { ...typed, url: withoutParams(typed.url, settings.strippedParams) };
  const recipients = new Recipients(settings.credentials);
  recipients.add(first.url);
  recipients.check();
  return {
    first,
    crawlName: crawlName(first, settings.name),
    identity: undefined,
    roles: {
      hasUserInUrl: first.auth !== null,
      roleOf(key, base) {
        const isTyped = isTypedOrigin(new URL(key).origin, first.url, base);
        return { baseSite: base.sites.includes(key), typed: isTyped, auth: isTyped ? first.auth : null };
      },
    },
    areAll: false,
    initial: [[first.url, IS_BASE]],
    batches: () => [],
    arePublic: async () => !first.mount && isPublicHost(new URL(first.url).hostname),
    failure: (context) => baseFailure(context, first, settings.data),
  };
}

// Crawls logged in: keeps the session, leaves alone the links that act, and reports a login that did not work.

import type { Feature } from '../../engine/Feature.js';
import { LOGIN_WORDING } from './reasons.js';
import { LOGINS, SITE_LOGIN } from './settings.js';

export const login: Feature = {
  name: 'login',
  wording: LOGIN_WORDING,
  keys: { general: LOGINS, site: SITE_LOGIN },
  plan(crawl) {
    const { settings, starts } = crawl;
    const isOn =
      settings.stopsNofollowLinks ||
      settings.valuesOf(LOGINS).size > 0 ||
      settings.hasCredentials ||
      starts.roles.hasUserInUrl;
    return isOn ? import('./plan.js').then(({ plan }) => plan(crawl)) : undefined;
  },
  servesPages: true,
  thinkerPart: () => import('./thinkerPart.js'),
};

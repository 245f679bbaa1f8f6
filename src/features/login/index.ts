import { LOGINS, SITE_LOGIN } from './settings.js';

export const login = { name: 'login', keys: { general: LOGINS, site: SITE_LOGIN } };

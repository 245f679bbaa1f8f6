import type { Log } from '../../api/plugin.js';
import type { BrowserLogin, BrowserSession, WebStorage } from '../../engine/Feature.js';
import type { Login, PageResponse, PendingPage } from './Login.js';
import type { LoginClient } from './LoginClient.js';
import { shown } from './places.js';
import { ScriptedLogin } from './ScriptedLogin.js';
import { holdsAny } from './savedStorage.js';
import { NeedsBrowser, REFUSED } from './sendForm.js';
import type { LoginForm } from './settings.js';

export interface BrowserLoginPlan {
  form: LoginForm;
  /** The page with the form, with its hash route. */
  url: string;
  homeUrl: string;
  client: LoginClient;
  log: Log;
  run(login: BrowserLogin): Promise<BrowserSession | { problem: string }>;
  keep(origin: string, storage: WebStorage): void;
}

function problemOf(result: BrowserSession, hasCookies: boolean): string | undefined {
  const { passwordStatus: status = 0, asksPassword, storage } = result;
  if (status >= 400)
    return `the site answered the form with HTTP ${status}.${status >= 500 || status === 429 ? '' : ` ${REFUSED}`}`;
  if (asksPassword) return `the site still shows its login form. ${REFUSED}`;
  return hasCookies || Object.values(storage).some(holdsAny)
    ? undefined
    : `the site set no cookie, and stored nothing. ${REFUSED}`;
}

function scriptedForm({ form, url, homeUrl, client, log, run, keep }: BrowserLoginPlan): Login {
  const { origin, host } = new URL(url);
  async function logIn(isRenewal: boolean): Promise<void> {
    for (const place of [url, homeUrl]) client.forgetCookies(place);
    const result = await run({ ...form, url, origins: [origin, `https://${host}`] });
    const problem =
      'problem' in result ? `${result.problem}.` : problemOf(result, [url, homeUrl].some(client.hasCookies));
    const failed = isRenewal ? 'The session has ended, and a new login' : 'The login';
    if (problem !== undefined || 'problem' in result) throw new Error(`${failed} at ${shown(url)} failed: ${problem}`);
    for (const entry of Object.entries(result.storage)) keep(...entry);
    log.info(
      isRenewal
        ? 'Logged in again, since the session seemed to have ended.'
        : `Logged in at ${shown(url)}, in a browser.`,
    );
  }
  return new ScriptedLogin({
    logIn: (isRenewal) => client.undisturbed(() => logIn(isRenewal)),
    failure: (evidence) => new Error(`The login at ${shown(url)} failed: afterwards, ${evidence}. ${REFUSED}`),
  });
}

/** Sends the form as it is served, and leaves it to a browser if only scripts can draw or send it. */
export function orByBrowser(served: Login, plan: BrowserLoginPlan): Login {
  let login = served;
  const scripted = scriptedForm(plan);
  return {
    get isProven(): boolean | undefined {
      return login.isProven;
    },
    async fetchLoggedIn<Result extends PageResponse>(page: PendingPage<Result>): Promise<Result> {
      try {
        return await login.fetchLoggedIn(page);
      } catch (error) {
        if (!((error as Error).cause instanceof NeedsBrowser)) throw error;
        login = scripted;
        return login.fetchLoggedIn(page);
      }
    },
  };
}

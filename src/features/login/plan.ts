import type { Log } from '../../api/plugin.js';
import { isCrawled, type Site, type Sites } from '../../config/sites/Sites.js';
import type { CrawlPart, FeatureHost, FeaturePlan, PageHost, PlannedCrawl } from '../../engine/Feature.js';
import { discard, type Outcome } from '../../engine/Outcome.js';
import { IS_BASE, isGuessedSitemap } from '../../model/flags.js';
import { headerIn } from '../../model/headers.js';
import type { QueuedRequest } from '../../model/QueuedRequest.js';
import type { Base } from '../../model/rows.js';
import { actionRefusal, guardOf, scriptRefusal } from './guard.js';
import { loginFailure } from './judgeLogins.js';
import type { PageResponse } from './Login.js';
import { Logins } from './Logins.js';
import { LOGGED_IN, type LoggedInOptions, SIGNS_OF_PAGE } from './protocol.js';
import { LOGINS, SITE_LOGIN } from './settings.js';

/** How many of the links that were left alone the warning names. */
const MOST_NAMED = 20;

function baseSiteFor(site: Site, sites: Sites, base: Base): Site {
  return site.baseSite ? site : sites.get(base.sites[0], base);
}

function optionsAt(site: Site, sites: Sites, base: Base): LoggedInOptions | undefined {
  const { nofollowLinks } = site.settings;
  const login = site.settings.valuesOf(SITE_LOGIN);
  // A cookie file is given for every site, but a site that is not crawled gets no login.
  const guard = isCrawled(site) ? guardOf(site, baseSiteFor(site, sites, base)) : undefined;
  if (!nofollowLinks && !guard) return undefined;
  return { nofollow: nofollowLinks, login: guard && login ? { check: login.check } : null, guard };
}

function asPageResponse(outcome: Outcome, request: QueuedRequest, bodiesDir: string): Outcome & PageResponse {
  const { visit, fetched } = outcome;
  const redirectTo = typeof visit.result === 'string' ? null : visit.result.redirectTo;
  // A page that is refused its data fails in the browser, with the status of that request.
  const isRefused = !fetched && typeof visit.result !== 'string' && visit.result.status === 401;
  const summary = fetched && { status: fetched.response.status, redirectTo, signs: SIGNS_OF_PAGE.in(outcome) };
  return {
    ...outcome,
    summary: isRefused ? { status: 401, redirectTo } : summary,
    isRendered: isRefused || visit.parseResult?.signature?.rendered,
    sentAt: fetched?.sentAt ?? 0,
    discard: () => discard(outcome, request, bodiesDir),
  };
}

async function tellLinksLeftAlone({ crawl }: FeatureHost, log: Log): Promise<void> {
  const named: string[] = [];
  let count = 0;
  for await (const { url } of crawl.rowsCausedBy(['action'])) if (++count <= MOST_NAMED) named.push(`  ${url}`);
  if (count === 0) return;
  const more = `  and ${count - MOST_NAMED} more: jspider export resources --where state=FETCH_IGNORED`;
  log.warn(
    [
      `${count === 1 ? '1 link was' : `${count} links were`} left alone, since following with your login could change the site:`,
      ...named,
      ...(count > MOST_NAMED ? [more] : []),
      'To follow those that only show a page, set site.login.follow to a pattern for their URLs.',
    ].join('\n'),
  );
}

function loginsOf({ log }: PlannedCrawl, host: PageHost): Logins {
  const { store, scheduler, thinkers } = host;
  return new Logins({ scheduler, thinkers, cookies: store.cookies, log, base: () => store.state.base }, host);
}

function pagePart({ sites }: PlannedCrawl, { store, output }: PageHost, logins: Logins): CrawlPart {
  const { cookies } = store;
  return {
    visit(request, session, next) {
      const login = logins.of(session);
      // A guess that fails says nothing of the session.
      if (!login || isGuessedSitemap(request.flags)) return undefined;
      const fetch = async (isAlone: boolean): Promise<Outcome & PageResponse> =>
        asPageResponse(await next(isAlone), request, output.bodiesDir);
      const page = {
        url: request.url,
        isGet: request.method === 'GET',
        isBase: (request.flags & IS_BASE) !== 0,
        fetch,
      };
      // robots.txt comes first: after the login it could redirect to the login page, which begins a new session.
      return Promise.resolve(session.readRobots()).then(() => login.fetchLoggedIn(page));
    },
    readingOptions: (site, base) => optionsAt(site, sites, base),
    prepare(task, site, base): void {
      const options = optionsAt(site, sites, base);
      if (!options) return;
      const configured = headerIn(site.profile.secretHeaders, 'cookie');
      LOGGED_IN.put(task, {
        ...options,
        cookies: options.guard && `${configured ?? ''}; ${cookies.headerFor(task.url) ?? ''}`,
      });
    },
    webStorageAt: (site) => logins.storageAt(site),
    guards: (site) => optionsAt(site, sites, store.state.base)?.guard !== undefined,
    scriptRefusal: (request, site, page) => scriptRefusal(request, site, page.site, page.url),
  };
}

function attach(planned: PlannedCrawl, host: FeatureHost): CrawlPart {
  const { settings, starts, sites, log } = planned;
  const { store, crawl, run } = host;
  const logins = loginsOf(planned, host);
  return {
    ...pagePart(planned, host, logins),
    failure: async () =>
      settings.hasCredentials || settings.valuesOf(LOGINS).size > 0 || starts.roles.hasUserInUrl
        ? loginFailure({ crawl, store, sites, run }, logins)
        : undefined,
    warn: () => tellLinksLeftAlone(host, log),
  };
}

export function plan(crawl: PlannedCrawl): FeaturePlan {
  const { sites } = crawl;
  return {
    scope: {
      refusal(row, site, base) {
        const reason = actionRefusal(row, site, baseSiteFor(site, sites, base), base.url);
        return reason === undefined ? undefined : ['login', 'action', reason];
      },
    },
    attach: (host) => attach(crawl, host),
    attachToPages: (host) => pagePart(crawl, host, loginsOf(crawl, host)),
  };
}

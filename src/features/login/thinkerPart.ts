import { namesLogin } from '../../html/signature/notices.js';
import type { ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { judgeLoggedIn } from './judgeLoggedIn.js';
import { LOGGED_IN, SIGNS_OF_PAGE } from './protocol.js';
import { readLoginPage } from './readLoginPage.js';
import { sessionSignsOf } from './sessionSigns.js';

export default {
  judgeLinks({ task, document }) {
    const options = LOGGED_IN.in(task);
    if (!options) return undefined;
    const { destinations = [], askingLinks = [] } = task.rendered ?? {};
    const page = { url: task.url, baseUrl: task.base.url, cookies: options.cookies ?? '', destinations, askingLinks };
    return judgeLoggedIn(document, page, options);
  },
  inspect({ task, document }, parseResult): void {
    const login = LOGGED_IN.in(task)?.login;
    if (!login) return;
    const signs = SIGNS_OF_PAGE.put(parseResult, sessionSignsOf(document, login.check));
    if (!task.rendered) return;
    signs.asksPassword = task.rendered.asksPassword;
    signs.forwardsTo = task.rendered.destinations.find(namesLogin);
  },
  work: readLoginPage,
} satisfies ThinkerPart;

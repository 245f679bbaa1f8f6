import type { ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { MEMBER, SIGNS_OF_PAGE } from './protocol.js';
import { judgeAsMember } from './readAsMember.js';
import { readLoginPage } from './readLoginPage.js';
import { sessionSignsOf } from './sessionSigns.js';

export default {
  judgeLinks({ task, document }) {
    const member = MEMBER.in(task);
    if (!member) return undefined;
    const { destinations = [], askingLinks = [] } = task.rendered ?? {};
    const page = { url: task.url, baseUrl: task.base.url, cookies: member.cookies ?? '', destinations, askingLinks };
    return judgeAsMember(document, page, member);
  },
  inspect({ task, document }, parseResult): void {
    const login = MEMBER.in(task)?.login;
    if (login) SIGNS_OF_PAGE.put(parseResult, sessionSignsOf(document, login.check));
  },
  work: readLoginPage,
} satisfies ThinkerPart;

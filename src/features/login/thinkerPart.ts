import type { ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { MEMBER, SIGNS_OF_PAGE } from './protocol.js';
import { judgeAsMember } from './readAsMember.js';
import { readLoginPage } from './readLoginPage.js';
import { sessionSignsOf } from './sessionSigns.js';

export default {
  judgeLinks({ job, document }) {
    const member = MEMBER.in(job);
    if (!member) return undefined;
    const { destinations = [], askingLinks = [] } = job.rendered ?? {};
    const page = { url: job.url, baseUrl: job.base.url, cookies: member.cookies ?? '', destinations, askingLinks };
    return judgeAsMember(document, page, member);
  },
  inspect({ job, document }, thought): void {
    const login = MEMBER.in(job)?.login;
    if (login) SIGNS_OF_PAGE.put(thought, sessionSignsOf(document, login.check));
  },
  work: readLoginPage,
} satisfies ThinkerPart;

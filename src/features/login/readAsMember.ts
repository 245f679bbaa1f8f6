// Runs on a thinker.
import type { Document } from '../../html/links/Document.js';
import { PageTree } from '../../html/select/PageTree.js';
import type { Verdict } from '../../model/flags.js';
import type { SessionSigns } from '../../model/Visit.js';
import { type JudgedPage, judgeLinks } from './actions/judgeLinks.js';
import type { MemberManners } from './protocol.js';
import { sessionSignsOf } from './sessionSigns.js';
import { stoppedLinks } from './stoppedLinks.js';

export interface MemberReading {
  stopped: Set<string> | undefined;
  verdicts: Map<string, Verdict> | undefined;
  signs: SessionSigns | undefined;
}

export function readAsMember(document: Document, page: JudgedPage, manners: MemberManners): MemberReading {
  const { nofollow, login, guard } = manners;
  const { root } = new PageTree(document, 'text/html');
  return {
    stopped: nofollow ? stoppedLinks(document, root, guard?.follow ?? null) : undefined,
    verdicts: guard && judgeLinks(document, root, page, guard),
    signs: login ? sessionSignsOf(document, login.check) : undefined,
  };
}

// Runs on a thinker.

import type { Document } from '../../html/links/Document.js';
import { PageTree } from '../../html/select/PageTree.js';
import type { LinkJudgement } from '../../thinkers/LinkPacker.js';
import { type JudgedPage, judgeLinks } from './actions/judgeLinks.js';
import { LABELS } from './linkVerdicts.js';
import type { LoggedInOptions } from './protocol.js';
import { stoppedLinks } from './stoppedLinks.js';

export function judgeLoggedIn(document: Document, page: JudgedPage, options: LoggedInOptions): LinkJudgement {
  const { nofollow, guard } = options;
  const { root } = new PageTree(document, 'text/html');
  return {
    stopped: nofollow ? stoppedLinks(document, root, guard?.follow ?? null) : undefined,
    labels:
      guard && new Map(Array.from(judgeLinks(document, root, page, guard), ([url, verdict]) => [url, LABELS[verdict]])),
  };
}

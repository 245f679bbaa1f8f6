// Runs on a thinker.

import type { Document } from '../../html/links/Document.js';
import { Sign } from '../../html/signature/codes.js';
import { forwardingOf } from '../../html/signature/forwarding.js';
import { matches } from './patterns.js';
import type { SessionSigns } from './protocol.js';

const LOGOUT_ADDRESS = /\b(?:href|action|url)=["']?[^"'\s<>]{0,300}?(?<![a-z])(?:log|sign)[-_]?(?:out|off)\b/i;
const LOGOUT_LABEL = /(?:>|value=["'])\s{0,100}(?:log|sign)[ -]?(?:out|off)\b/i;

export function sessionSignsOf(document: Document, check: string | null): SessionSigns {
  const { text } = document;
  return {
    asksPassword: document.facts.has(Sign.PASSWORD),
    offersLogout: LOGOUT_LABEL.test(text) || LOGOUT_ADDRESS.test(text),
    forwardsTo: forwardingOf(document),
    holdsCheck: check === null ? undefined : matches(check, text),
  };
}

// Runs on a thinker.
import { crc32 } from 'node:zlib';
import type { Element } from 'domhandler';
import { Document } from '../../html/links/Document.js';
import { select, textOf } from '../../html/select/index.js';
import { PageTree } from '../../html/select/PageTree.js';

import { decodeBody } from '../../model/body/contentCoding.js';
import { takePayload } from '../../model/body/payload.js';
import { fillForm } from './fillForm.js';
import type { ReadPage } from './LoginClient.js';
import { pageWordsOf } from './pageWords.js';
import type { LoginTask } from './protocol.js';
import { sessionSignsOf } from './sessionSigns.js';

const FAILURE =
  /\b(wrong|invalid|incorrect|bad|unknown)\b.{0,30}\b(password|user|login|credentials|e-?mail)|\b(password|log ?in|sign.?in|credentials|authentication)\b.{0,30}\b(wrong|invalid|incorrect|failed)|access denied|"(success|ok)": ?false/i;
/** A page with more to say may mention a failure in passing. */
const MOST_NOTICE_PROSE = 500;
const NOTICES = '[role=alert], [class*=error], [id*=error], [class*=alert], [class*=flash]';
const MOST_NOTICES = 20;
const LOGIN_LABEL =
  /^((log|sign)[ -]?(in|on)|anmelden|einloggen|(se )?connecter|connexion|iniciar sesi.n|entrar|accedi|inloggen|zaloguj( się)?|logga in|войти|вход|ログイン|登录|登入|로그인)$/i;
const LOGIN_ADDRESS = /(^|[/=])(wp-)?(log|sign)[-_]?(in|on)(\.\w{2,4}|\/)?($|[?&])/i;

/** An article about logins has a longer label. */
function leadsToLogin(link: Element): boolean {
  const label = textOf(link).trim();
  return LOGIN_LABEL.test(label) || (label.split(' ').length <= 2 && LOGIN_ADDRESS.test(link.attribs.href));
}

export function readLoginPage({ url, headers, payload, maxBytes, check, form }: LoginTask): ReadPage {
  const body = decodeBody(takePayload(payload), headers['content-encoding'], maxBytes);
  const document = new Document({ url, body, mime: 'text/html', contentType: headers['content-type'] });
  const page = { url, encoding: document.encoding, resolve: (href: string) => document.resolve(href) };
  const { root } = new PageTree(document, 'text/html');
  const { prose } = document.pageText;
  const isShort = prose.length < MOST_NOTICE_PROSE;
  const notices = isShort ? [prose] : select(root, NOTICES).slice(0, MOST_NOTICES).map(textOf);
  return {
    signs: sessionSignsOf(document, check),
    words: pageWordsOf(document.pageText),
    checksum: crc32(body),
    form: form && fillForm(root, page, form),
    tellsFailure: notices.some((notice) => notice.length < MOST_NOTICE_PROSE && FAILURE.test(notice)),
    offersLogin: select(root, 'a[href]').some(leadsToLogin),
  };
}

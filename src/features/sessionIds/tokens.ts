const TOKEN = /^(?=.*\d)[\w,-]{10,128}$/;
/** A link that carries such a token acts, and has to show it. */
const GUARD_NAME = /csrf|xsrf|nonce|sectok|key|sig|^_token$|authenticity/i;

/** With such a name, one link is enough to ask the site. */
export const SESSION_NAME = /sess|^s(id)?$/i;

export function mayBeSessionId(name: string, value: string): boolean {
  return TOKEN.test(value) && !GUARD_NAME.test(name);
}

import { type Because, reasonFrom, type Wording } from '../../model/Reason.js';

function mayChange(evidence: string): () => string {
  return () => `it may change the site: ${evidence} (site.login.follow)`;
}

export const LOGIN_WORDING = {
  'login.token': mayChange('it carries a nonce or CSRF token'),
  'login.confirmation': mayChange('its link asks for confirmation'),
  'login.method': mayChange('its link names a method that changes things'),
  'login.label': mayChange("its link's style, label or icon is that of a command"),
  'login.repetition': mayChange('its link is repeated for each record, as a command is'),
  'login.shape': mayChange('it has the shape of a command, and nothing shows that it is a page'),
  'login.address': mayChange('its address is a command'),
  'login.loginPage': mayChange('it is the login page'),
  'login.post': mayChange('a script would post a command to it'),
} satisfies Wording;

export const becauseOfLogin: Because<typeof LOGIN_WORDING> = reasonFrom;

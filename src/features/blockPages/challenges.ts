import type { Refusal } from '../../model/Visit.js';
import { becauseOfBlock } from './reasons.js';

/** A header with which a service marks its own challenge, and the service. */
const HEADERS: [name: string, value: RegExp, service: string][] = [
  ['cf-mitigated', /challenge/i, 'Cloudflare'],
  ['x-amzn-waf-action', /challenge|captcha/i, 'AWS WAF'],
  ['x-vercel-mitigated', /challenge/i, 'Vercel'],
  ['sg-captcha', /challenge/i, 'SiteGround'],
];

export const CHALLENGE_HEADERS = HEADERS.map(([name]) => name);

/** What a service's challenge page holds. Most put some of this into ordinary pages too, which have more to read. */
const MARKERS: [marker: RegExp, service: string][] = [
  [/_cf_chl_opt|cf-browser-verification|cdn-cgi\/challenge-platform\/h\/\w\/orchestrate/, 'Cloudflare'],
  [/window\.gokuProps/, 'AWS WAF'],
  [/id="anubis_challenge"|\/\.within\.website\/x\/cmd\/anubis\/static\/js\/main/, 'Anubis'],
  [/<iframe[^<>]{0,200}_Incapsula_Resource|Incapsula incident ID/, 'Imperva'],
  [/captcha-delivery\.com/, 'DataDome'],
  [/["']px-captcha["']/, 'HUMAN'],
  [/sec-if-cpt-container|\/_sec\/cp_challenge\/|[?&]bm-verify=/, 'Akamai'],
  [/sucuri_cloudproxy_js/, 'Sucuri'],
  [/\/\.well-known\/ddos-guard\/|check\.ddos-guard\.net/, 'DDoS-Guard'],
  [/\/\.well-known\/sgcaptcha\//, 'SiteGround'],
];

const TITLES = new Map([
  ['just a moment', 'Cloudflare'],
  ['attention required! | cloudflare', 'Cloudflare'],
  ["making sure you're not a bot", 'Anubis'],
  ['pardon our interruption', 'Imperva'],
  ['client challenge', 'Fastly'],
  ['vercel security checkpoint', 'Vercel'],
  ['ddos-guard', 'DDoS-Guard'],
  ['access to this page has been denied', 'HUMAN'],
  ['one moment, please', 'Imunify360'],
]);

/** Titles that many services and home-made checks share. */
const COMMON_TITLE = /^(checking your browser|are you a (ro)?bot\b)/;

/** Past this it is a page about challenges, or one that only carries a service's script. */
const MOST_PROSE = 1500;
const ASKS_FOR_PROOF = /browser|javascript|verif|human|\b(ro)?bot\b|security|blocked/i;

/** The service whose challenge the answer's headers announce. */
export function challengeInHeaders(headers: Record<string, string>): string | undefined {
  return HEADERS.find(([name, value]) => headers[name] !== undefined && value.test(headers[name]))?.[2];
}

/** The service whose challenge page this is. `prose` gives the text that a visitor reads. */
export function challengeInPage(html: string, title: string, prose: () => string): string | undefined {
  const spelled = title.toLowerCase().replace(/&#39;|&#x27;|&apos;/, "'");
  const named =
    TITLES.get(spelled.replace(/(\.{1,3}|!|\xe2\x80\xa6)$/, '')) ??
    (COMMON_TITLE.test(spelled) ? 'a bot filter' : undefined);
  const [marker, marked] = MARKERS.find(([pattern]) => pattern.test(html)) ?? [];
  if (!named && !marked) return undefined;
  const text = prose();
  if (text.length > MOST_PROSE) return undefined;
  if (named && (marked || text === '' || ASKS_FOR_PROOF.test(text))) return named;
  // A page that tells of a marker shows it to its reader. Imperva's own page does so too.
  return marked === 'Imperva' || !marker?.test(text) ? marked : undefined;
}

export function refusalBy(service: string | undefined): Refusal | undefined {
  return service === undefined ? undefined : { cause: 'wall', reason: becauseOfBlock('blockPages.challenge', service) };
}

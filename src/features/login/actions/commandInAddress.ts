// What a URL says by itself, which is all that is known of a redirect's target.
import { type Address, isId, type Parameter } from './Address.js';
import { holdsAnswer } from './answers.js';
import { isTokenName } from './tokens.js';
import { phraseOf, showsOnly, wordsOf } from './words.js';

export interface AddressFinding {
  evidence: 'token' | 'method' | 'address';
  /** Whether a link that shows the URL to be a page overrules the finding. */
  isUncertain: boolean;
}

type Certainty = 'sure' | 'uncertain' | undefined;

const COMMAND_PARAMETER = /^(do|act|op|cmd|command|task|func|function|method|operation|\w{0,20}action\d?)$/i;
/** Parameters that hold an operation in one program and a record's name in the next. */
const LOOSE_PARAMETER = /^(a|mode|event)$/i;
const METHOD_PARAMETER = /^(_method|x-http-method(-override)?)$/i;
const CHANGING_METHOD = /^(post|put|patch|delete)$/i;

export const isCommandParameter = (name: string): boolean => COMMAND_PARAMETER.test(name);

const surest = (all: Certainty[]): Certainty => (all.includes('sure') ? 'sure' : all.find(Boolean));

function ofSegment(address: Address, at: number): Certainty {
  const { segments, script, isDocument, namesRecord } = address;
  const words = wordsOf(segments[at]);
  // An editor takes a lock or makes a draft as it opens.
  if (at === script && words.at(-1) === 'editor') return 'sure';
  const phrase = phraseOf(words);
  if (!phrase) return undefined;
  const isShort = words.length <= 2 || (phrase.leads && words.length === 3);
  const followsId = !isDocument && at === segments.length - 1 && namesRecord && isId(segments[at - 1] ?? '');
  const isProgram = at === script || (at === segments.length - 1 && address.hasIdInQuery);
  // After an id may also stand a title: /questions/5/remove-duplicates.
  if (!phrase.isBare && !(isShort && isProgram)) return isShort && followsId && phrase.leads ? 'uncertain' : undefined;
  if (phrase.verb === 'logout') return 'sure';
  if (phrase.verb === 'maybe') {
    if (followsId || (at === script && (namesRecord || words.length > 1))) return 'sure';
    return namesRecord && at >= segments.length - 2 ? 'uncertain' : undefined;
  }
  return namesRecord || (at === script && phrase.verb === 'change') ? 'sure' : 'uncertain';
}

function ofParameter([name, value]: Parameter, namesRecord: boolean): Certainty {
  const words = wordsOf(value);
  const said = phraseOf(words);
  if (COMMAND_PARAMETER.test(name)) {
    if (said && (said.verb !== 'maybe' || !showsOnly(words.slice(0, 1)))) return 'sure';
    return namesRecord && value !== '' && value !== '-1' && !showsOnly(words) ? 'uncertain' : undefined;
  }
  if (said?.isBare && (said.verb === 'logout' || (LOOSE_PARAMETER.test(name) && said.verb !== 'maybe'))) return 'sure';
  const named = phraseOf(wordsOf(name));
  if (named?.isBare && !/^(false|no)$/i.test(value)) {
    if (named.verb !== 'maybe') return value === '0' && !namesRecord ? undefined : 'sure';
    if (isId(value) || namesRecord) return 'uncertain';
  }
  return said?.isBare && said.verb !== 'maybe' && namesRecord && !/id$|^title$/i.test(name) ? 'uncertain' : undefined;
}

/** `parameters` come from a query or from a request's body. */
export function commandInParameters(parameters: Parameter[], namesRecord: boolean): AddressFinding | undefined {
  if (parameters.some(([name, value]) => METHOD_PARAMETER.test(name) && CHANGING_METHOD.test(value))) {
    return { evidence: 'method', isUncertain: false };
  }
  const certainty = surest(parameters.map((parameter) => ofParameter(parameter, namesRecord)));
  return certainty && { evidence: 'address', isUncertain: certainty === 'uncertain' };
}

/** Whether a redirect's target has a command's shape. No label is there to show that it is a page. */
export function hasCommandShape(address: Address, from: Address | undefined): boolean {
  if (address.isFile || address.isDocument) return false;
  const { segments, operands, wordAfterId = '' } = address;
  const isUnknown = (text: string): boolean => /^\p{L}/u.test(text) && !showsOnly(wordsOf(text));
  if (holdsAnswer(address) || operands.some(([name, value]) => isCommandParameter(name) && isUnknown(value)))
    return true;
  // A record's short address often redirects to one with its name.
  const addsName = operands.length === 0 && from?.segments.includes(segments[segments.length - 2]);
  return !addsName && isUnknown(wordAfterId) && wordsOf(wordAfterId).length === 1;
}

/** The evidence in a URL itself. The folders that it shares with the base URL do not count. */
export function commandInAddress(address: Address, baseUrl: string): AddressFinding | undefined {
  const { segments, parameters, operands, namesRecord } = address;
  if (!address.isFile && parameters.some(([name, value]) => isTokenName(name) && value.length >= 4)) {
    return { evidence: 'token', isUncertain: false };
  }
  const shared = new URL(baseUrl).pathname.split('/').slice(1, -1);
  const inPath = address.isFile
    ? undefined
    : surest(segments.map((segment, at) => (segment === shared[at] ? undefined : ofSegment(address, at))));
  const inQuery = commandInParameters(operands, namesRecord);
  if (inPath === 'sure') return { evidence: 'address', isUncertain: false };
  if (inQuery && !inQuery.isUncertain) return inQuery;
  if (address.isFile) return undefined;
  // A signed download has a parameter of this name too.
  if (parameters.some(([name, value]) => /^token$/i.test(name) && value.length >= 4)) {
    return { evidence: 'token', isUncertain: true };
  }
  return inPath ? { evidence: 'address', isUncertain: true } : inQuery;
}

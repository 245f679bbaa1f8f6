// Finds links that give an answer: a vote, a rating, a reply to an invitation, or the new position of a switch.
import { type Address, isId, type Parameter } from './Address.js';
import { isAnswer, namesObject, showsOnly, wordsOf } from './words.js';

const QUESTION =
  /^(answer|choice|option|opt|vote|rat(e|ing)|stars?|score|rsvp|response|reaction|emoji|helpful|useful|decision|value|val)$/i;
/** Parameters that filter a list, but give a single record a new value. */
const PROPERTY = /^(status|state|priority|severity|assignee|owner|role|level|qty|quantity|stage|position|pos)$/i;
const FLAG = /^(-?1|0|true|false|y|n)$/i;

const questionIn = (name: string): boolean => QUESTION.test(name.replace(/_?id$/i, ''));

function endsInView({ segments }: Address): boolean {
  return showsOnly(wordsOf(segments.at(-1) ?? ''));
}

/** Whether a parameter, or the last segment, holds an answer about something that the rest of the address names. */
export function holdsAnswer(address: Address): boolean {
  const { segments, parameters, operands, wordAfterId, hasIdInPath } = address;
  if (segments.length > 2 && !address.isDocument && isAnswer(wordsOf(segments.at(-1) ?? ''))) return true;
  if (parameters.some(([name]) => /sort|order_?by/i.test(name))) return false;
  return parameters.some((parameter) => {
    const [name, value] = parameter;
    if (value === '' || (showsOnly(wordsOf(name)) && !questionIn(name) && !PROPERTY.test(name))) return false;
    const others = operands.filter((other) => other !== parameter);
    const isAboutRecord = hasIdInPath || others.some(([, other]) => isId(other));
    if (isAnswer(wordsOf(value))) return (isAboutRecord || others.length > 0) && !(wordAfterId && endsInView(address));
    if (!operands.includes(parameter) || endsInView(address)) return false;
    if (questionIn(name)) return isAboutRecord || segments.some(questionIn) || FLAG.test(value);
    if (PROPERTY.test(name)) return hasIdInPath || others.some(([other]) => /^id$/i.test(other));
    return wordAfterId !== undefined && FLAG.test(value);
  });
}

/** The addresses that differ from another only in one flag, as `?liked=1` does from `?liked=0`. */
export function opposedFlags(addresses: Iterable<Address>, here: Address): Set<Address> {
  const groups = new Map<string, { values: Set<string>; addresses: Address[] }>();
  const isFlagName = ([name]: Parameter): boolean =>
    !/id$|^p$/i.test(name) && !namesObject(wordsOf(name)) && !showsOnly(wordsOf(name));
  for (const address of addresses) {
    const { segments, operands } = address;
    const filtersList = endsInView(address) || segments.join('/') === here.segments.join('/');
    if (operands.length > 8 || (filtersList && !address.hasIdInPath && operands.length === 1)) continue;
    if (address.wordAfterId && endsInView(address)) continue;
    for (const flag of operands.filter(isFlagName)) {
      const key = JSON.stringify([segments, operands.map((one) => (one === flag ? one[0] : one))]);
      const group = groups.get(key) ?? { values: new Set(), addresses: [] };
      group.values.add(flag[1]);
      group.addresses.push(address);
      groups.set(key, group);
    }
  }
  const opposed = [...groups.values()].filter(
    ({ values }) => values.size > 1 && [...values].every((v) => FLAG.test(v)),
  );
  return new Set(opposed.flatMap(({ addresses }) => addresses));
}

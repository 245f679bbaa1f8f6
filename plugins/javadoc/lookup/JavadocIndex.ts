import { isMember, type JavadocRecord, type MemberRecord, type TypeRecord } from '../records.js';
import { closeness, NEAR, NO_MATCH, OTHER_CASE } from './closeness.js';
import {
  asDeclared,
  type Declarations,
  erased,
  Inheritance,
  isField,
  type Possession,
  sameType,
  typesInId,
} from './Inheritance.js';
import type { Query } from './query.js';

/** How many types are searched for a member when none has exactly the name that was typed. */
const MOST_NEAR_OWNERS = 3;

export interface Match<Found extends JavadocRecord = JavadocRecord> {
  record: Found;
  cost: number;
  /** The type that was asked for, where it only inherits the member. */
  inheritedBy?: string;
}

function addTo<Value>(groups: Map<string, Value[]>, key: string, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

const lastWord = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** What it costs that `type` has, or has not, the qualifier that was typed before its own name. */
function qualifierCost(type: TypeRecord, qualifier: string): number {
  const own = type.id.slice(0, Math.max(0, type.id.lastIndexOf('.'))).toLowerCase();
  if (qualifier === '') return type.name.includes('.') ? OTHER_CASE / 2 : 0;
  return `.${own}`.endsWith(`.${qualifier}`)
    ? 0
    : NEAR + Math.min(closeness(qualifier, own), closeness(qualifier, lastWord(own)), 2 * NEAR);
}

/** The records of one Javadoc, held in memory and found by name. */
export class JavadocIndex implements Declarations {
  readonly #types = new Map<string, TypeRecord>();
  readonly #membersByOwner = new Map<string, MemberRecord[]>();
  readonly #typesByName = new Map<string, TypeRecord[]>();
  readonly #membersByName = new Map<string, MemberRecord[]>();
  /** How many parameters have each type: of two namesakes, the more used one is more likely meant. */
  readonly #uses = new Map<string, number>();
  readonly #inheritance = new Inheritance(this);
  readonly size = { types: 0, members: 0 };

  constructor(records: JavadocRecord[]) {
    for (const record of records) {
      if (isMember(record)) {
        addTo(this.#membersByOwner, record.owner, record);
        if (record.kind !== 'constructor') addTo(this.#membersByName, record.name.toLowerCase(), record);
        for (const type of typesInId(record)) this.#uses.set(type, (this.#uses.get(type) ?? 0) + 1);
        this.size.members++;
      } else {
        this.#types.set(record.id, record);
        addTo(this.#typesByName, lastWord(record.name).toLowerCase(), record);
        this.size.types++;
      }
    }
  }

  type(id: string): TypeRecord | undefined {
    return this.#types.get(id);
  }

  membersOf(id: string): MemberRecord[] {
    return this.#membersByOwner.get(id) ?? [];
  }

  /** The best first. */
  search(query: Query): Match[] {
    if (query.member !== undefined) return this.#ranked(this.#members(query, query.member));
    const types = this.#findTypes(query.type);
    const isType = types.some(({ cost }) => cost < NEAR);
    if (isType) return query.parameters ? this.search({ ...query, member: '<init>' }) : types;
    // `String.replace` and `parseInt` name members, though nothing says so.
    const dot = query.type.lastIndexOf('.');
    const members = this.#members({ ...query, type: query.type.slice(0, Math.max(dot, 0)) }, query.type.slice(dot + 1));
    return this.#ranked([
      ...types,
      ...members.map((match) => (match.cost < NEAR ? match : { ...match, cost: match.cost + NEAR })),
    ]);
  }

  #ranked<Found extends Match>(matches: Found[]): Found[] {
    const uses = ({ record, inheritedBy }: Match): number =>
      this.#uses.get(inheritedBy ?? (isMember(record) ? record.owner : record.id)) ?? 0;
    return matches.filter(({ cost }) => cost < NO_MATCH).sort((a, b) => a.cost - b.cost || uses(b) - uses(a));
  }

  #findTypes(typed: string, exactName: boolean = false): Match<TypeRecord>[] {
    const name = lastWord(typed).toLowerCase();
    const qualifier = typed.slice(0, Math.max(0, typed.length - name.length - 1)).toLowerCase();
    const matches: Match<TypeRecord>[] = [];
    for (const candidate of exactName ? [name] : this.#typesByName.keys()) {
      const nameCost = closeness(name, candidate);
      if (nameCost === NO_MATCH) continue;
      for (const record of this.#typesByName.get(candidate) ?? []) {
        const caseCost = `.${record.id}`.endsWith(`.${typed}`) ? 0 : OTHER_CASE;
        matches.push({ record, cost: nameCost + caseCost + qualifierCost(record, qualifier) });
      }
    }
    return this.#ranked(matches);
  }

  #members(query: Query, name: string): Match[] {
    const lowerName = name.toLowerCase();
    const matches: Match[] = [];
    const consider = (possession: Possession, owner: TypeRecord, cost: number): void => {
      const { member } = possession;
      if (cost === NO_MATCH || (query.fieldsOnly && !isField(member))) return;
      matches.push({
        record: member,
        cost: cost + (member.name === name ? 0 : OTHER_CASE) + parametersCost(query.parameters, possession, owner),
        inheritedBy: member.owner === owner.id ? undefined : owner.id,
      });
    };
    if (query.type === '') {
      for (const [candidate, members] of this.#membersByName) {
        const cost = closeness(lowerName, candidate);
        if (cost === NO_MATCH) continue;
        for (const member of members) {
          // Many members may match, and their parameters count only where some were typed.
          const possession = query.parameters ? asDeclared(member) : { member, parameterTypes: [] };
          consider(possession, this.type(member.owner) as TypeRecord, cost);
        }
      }
      return matches;
    }
    for (const { record: owner, cost } of this.#owners(query.type)) {
      for (const possession of this.#inheritance.of(owner))
        consider(possession, owner, cost + nameCost(lowerName, possession.member));
    }
    return matches;
  }

  #owners(typed: string): Match<TypeRecord>[] {
    const exact = this.#findTypes(typed, true).filter(({ cost }) => cost < NEAR);
    return exact.length > 0 ? exact : this.#findTypes(typed).slice(0, MOST_NEAR_OWNERS);
  }
}

function nameCost(typed: string, member: MemberRecord): number {
  if (typed === '<init>' || typed === 'new') return member.kind === 'constructor' ? 0 : NO_MATCH;
  return typed === '' ? 0 : closeness(typed, member.name.toLowerCase());
}

/** The types may be typed as declared, as the heir fills them in, or erased. Other overloads are near matches. */
function parametersCost(
  typed: string[] | undefined,
  { member, parameterTypes }: Possession,
  owner: TypeRecord,
): number {
  if (!typed) return 0;
  if (isField(member) || typed.length !== parameterTypes.length) return NEAR + OTHER_CASE / 2;
  const spellings = [typesInId(member), parameterTypes, erased(parameterTypes, owner)];
  const fit = spellings.findIndex((types) => types.every((type, index) => sameType(type.toLowerCase(), typed[index])));
  return fit < 0 ? NEAR : fit / 10;
}

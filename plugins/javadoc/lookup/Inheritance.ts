import { erasureOf, partsOf } from '../java/types.js';
import type { MemberRecord, TypeRecord } from '../records.js';

/** A member as one type has it: a reference to the declaration, never a copy. */
export interface Possession {
  member: MemberRecord;
  /** With the type arguments of the way to that type filled in: `feed(F)` may be `feed(java.lang.String)` here. */
  parameterTypes: string[];
}

export interface Declarations {
  type(id: string): TypeRecord | undefined;
  membersOf(id: string): MemberRecord[];
}

export const OBJECT = 'java.lang.Object';

type Substitution = Map<string, string>;

const isInterface = ({ kind }: TypeRecord): boolean => kind === 'interface' || kind === 'annotation';

export const isField = ({ kind }: MemberRecord): boolean => kind === 'field' || kind === 'enumConstant';

/** Whether two names may be one type, since a bound is printed without its package. */
export const sameType = (a: string, b: string): boolean => a === b || a.endsWith(`.${b}`) || b.endsWith(`.${a}`);

/** The parameter types that a member's id spells, with `[]` for `...`. */
export function typesInId({ id }: MemberRecord): string[] {
  const listed = id.endsWith(')') ? id.slice(id.indexOf('(') + 1, -1) : '';
  return listed ? listed.replace('...', '[]').split(',') : [];
}

function substitute(types: string[], substitution: Substitution): string[] {
  if (substitution.size === 0) return types;
  return types.map((type) => type.replace(/^[^[]+/, (name) => substitution.get(name) ?? name));
}

/** Each variable's erasure; the bound of one may be another. */
function erasures(typeParameters: string[]): Substitution {
  const bounds: Substitution = new Map(typeParameters.map(erasureOf));
  for (const [variable, bound] of bounds) bounds.set(variable, bounds.get(bound) ?? bound);
  return bounds;
}

export const erased = (types: string[], owner: TypeRecord): string[] =>
  substitute(types, erasures(owner.typeParameters));

/** A member as its own type has it. */
export function asDeclared(member: MemberRecord): Possession {
  const types = typesInId(member).map((type, index) => {
    // The id of a member that is copied from a hidden supertype has that type's variables; its signature has the heir's.
    const printed = member.parameters[index]?.type ?? type;
    if (type.includes('.') || printed === type) return type;
    const { name, dimensions } = partsOf(printed);
    return name + dimensions;
  });
  const { typeParameters } = member;
  return { member, parameterTypes: typeParameters.length > 0 ? substitute(types, erasures(typeParameters)) : types };
}

/** What the variables of `parent` stand for, given its `typeArguments`. A raw type has none, and erases them. */
function bindings(parent: TypeRecord, typeArguments: string[]): Substitution {
  const bound = erasures(parent.typeParameters);
  for (const [index, variable] of [...bound.keys()].entries()) {
    if (typeArguments[index] === undefined || typeArguments[index].startsWith('?')) continue;
    const { name, dimensions } = partsOf(typeArguments[index]);
    bound.set(variable, name + dimensions);
  }
  return bound;
}

/** Works out which members a type has, on first demand. */
export class Inheritance {
  readonly #possessions = new Map<string, Possession[]>();

  constructor(private readonly declarations: Declarations) {}

  /** The declared members, then the inherited ones that none of them overrides or hides. */
  of(type: TypeRecord): Possession[] {
    const known = this.#possessions.get(type.id);
    if (known) return known;
    const declared = this.declarations.membersOf(type.id).map(asDeclared);
    // Pages that name each other as supertypes end here.
    this.#possessions.set(type.id, declared);
    const all = this.#merge(type, declared, this.#offered(type));
    this.#possessions.set(type.id, all);
    return all;
  }

  /** Behind a supertype that has no page here, `Object` and all the interfaces are still known. */
  #offered(type: TypeRecord): Possession[] {
    const supertypes = [...type.extends, ...type.implements];
    if (supertypes.some((supertype) => !this.declarations.type(partsOf(supertype).name)))
      supertypes.push(...(isInterface(type) ? [] : [OBJECT]), ...type.allInterfaces);
    // An interface has the public methods of `Object` that no other supertype declares.
    if (isInterface(type)) supertypes.push(OBJECT);
    return supertypes.flatMap((supertype) => {
      const { name, arguments: typeArguments } = partsOf(supertype);
      const parent = this.declarations.type(name);
      if (!parent) return [];
      const substitution = bindings(parent, typeArguments);
      return this.of(parent)
        .filter(({ member }) => this.#passesOn(member, type) && !(member.owner === OBJECT && isInterface(parent)))
        .map(({ member, parameterTypes }) => ({ member, parameterTypes: substitute(parameterTypes, substitution) }));
    });
  }

  #ownerOf(member: MemberRecord): TypeRecord {
    return this.declarations.type(member.owner) as TypeRecord;
  }

  #passesOn(member: MemberRecord, heir: TypeRecord): boolean {
    const { kind, modifiers } = member;
    const owner = this.#ownerOf(member);
    if (kind === 'constructor' || modifiers.includes('private') || owner === heir) return false;
    if (isInterface(owner)) return isField(member) || !modifiers.includes('static');
    if (isInterface(heir)) return modifiers.includes('public');
    return modifiers.includes('public') || modifiers.includes('protected') || owner.package === heir.package;
  }

  #merge(type: TypeRecord, declared: Possession[], offered: Possession[]): Possession[] {
    const bounds = erasures(type.typeParameters);
    const all: Possession[] = [];
    const byName = new Map<string, { position: number; types: string[] }[]>();
    for (const possession of [...declared, ...offered]) {
      const { member, parameterTypes } = possession;
      const key = `${isField(member) ? 'field' : member.kind} ${member.name}`;
      const types = substitute(parameterTypes, bounds);
      const namesakes = byName.get(key) ?? [];
      const rival =
        member.owner !== type.id &&
        namesakes.find(
          (other) =>
            all[other.position].member === member ||
            (other.types.length === types.length && other.types.every((it, index) => sameType(it, types[index]))),
        );
      if (!rival) byName.set(key, [...namesakes, { position: all.push(possession) - 1, types }]);
      else if (this.#refines(member, all[rival.position].member, type)) all[rival.position] = possession;
    }
    return all;
  }

  /** A class's method beats an interface's, and of two interfaces the more specific wins. */
  #refines(member: MemberRecord, rival: MemberRecord, heir: TypeRecord): boolean {
    if (rival.owner === heir.id || !isInterface(this.#ownerOf(rival))) return false;
    return this.#ownerOf(member).allInterfaces.some((it) => it === rival.owner || it.startsWith(`${rival.owner}<`));
  }
}

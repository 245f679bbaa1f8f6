import type { Parameter, TypeKind } from '../records.js';
import { Tokens } from './Tokens.js';
import { annotations, name, type, typeParameters } from './types.js';

const MODIFIERS = new Set(
  'public protected private abstract default static final transient volatile synchronized native strictfp'.split(' '),
);
const TYPE_MODIFIERS = new Set([...MODIFIERS, 'sealed', 'non-sealed']);
const TYPE_KEYWORDS = new Set(['class', 'interface', 'enum', 'record']);

interface Head {
  annotations: string[];
  modifiers: string[];
}

export interface TypeDeclaration extends Head {
  kind: TypeKind;
  name: string;
  typeParameters: string[];
  components: Parameter[];
  extends: string[];
  implements: string[];
  permits: string[];
}

export interface MemberDeclaration extends Head {
  name: string;
  typeParameters: string[];
  /** Null for a constructor. */
  type: string | null;
  /** Null where there are no brackets. */
  parameters: Parameter[] | null;
  throws: string[];
}

/** head: annotations { modifier }. Annotations after the modifiers are left to the type. */
function head(tokens: Tokens, allowed: Set<string>): Head {
  const found = annotations(tokens);
  const modifiers: string[] = [];
  while (allowed.has(tokens.peek())) modifiers.push(tokens.next());
  // An annotation that applies both to the declaration and to its type is printed twice.
  return { annotations: found.length > 1 ? [...new Set(found)] : found, modifiers };
}

/** parameter: head type name */
function parameter(tokens: Tokens): Parameter {
  const { annotations, modifiers } = head(tokens, MODIFIERS);
  const declared = type(tokens);
  const found: Parameter = { name: name(tokens), type: declared, annotations, description: null };
  if (modifiers.length > 0) found.modifiers = modifiers;
  return found;
}

/** parameters: "(" [ parameter { "," parameter } ] ")". A receiver, `Box this`, is none. */
function parameters(tokens: Tokens): Parameter[] | null {
  if (!tokens.accept('(')) return null;
  const found = tokens.peek() === ')' ? [] : tokens.list(parameter);
  tokens.expect(')');
  return found.length > 0 && /(?:^|\.)this$/.test(found[0].name) ? found.slice(1) : found;
}

const clause = (tokens: Tokens, keyword: string): string[] => (tokens.accept(keyword) ? tokens.list(type) : []);

function typeKind(tokens: Tokens): TypeKind {
  if (tokens.accept('@') && tokens.accept('interface')) return 'annotation';
  return TYPE_KEYWORDS.has(tokens.peek()) ? (tokens.next() as TypeKind) : tokens.fail('a kind of type');
}

/** head kind name typeParameters [ parameters ] [ "extends" types ] [ "implements" types ] [ "permits" types ] */
export function parseTypeDeclaration(source: string): TypeDeclaration {
  const tokens = new Tokens(source);
  const { annotations, modifiers } = head(tokens, TYPE_MODIFIERS);
  const declaration = {
    annotations,
    modifiers,
    kind: typeKind(tokens),
    name: name(tokens),
    typeParameters: typeParameters(tokens),
    components: parameters(tokens) ?? [],
    extends: clause(tokens, 'extends'),
    implements: clause(tokens, 'implements'),
    permits: clause(tokens, 'permits'),
  };
  tokens.end();
  return declaration;
}

/** head typeParameters [ type ] name [ parameters ] [ "throws" types ] */
export function parseMemberDeclaration(source: string): MemberDeclaration {
  const tokens = new Tokens(source);
  const { annotations, modifiers } = head(tokens, MODIFIERS);
  const variables = typeParameters(tokens);
  const first = type(tokens);
  const isConstructor = tokens.peek() === '(';
  const declaration = {
    annotations,
    modifiers,
    typeParameters: variables,
    type: isConstructor ? null : first,
    name: isConstructor ? first : tokens.word(),
    parameters: parameters(tokens),
    throws: clause(tokens, 'throws'),
  };
  tokens.end();
  return declaration;
}

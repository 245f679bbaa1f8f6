import t from 'tap';
import { parseMemberDeclaration, parseTypeDeclaration } from '../../../build/plugins/javadoc/java/declarations.js';
import { UnreadableError } from '../../../build/plugins/javadoc/UnreadableError.js';
import { seeded } from '../../support/random.js';

t.test('a parameter comes through whole', async (t) => {
  const { parameters } = parseMemberDeclaration(
    'void f(@NotNull @Description("the player\'s name") final CustomString<String, BaseCommand> name)',
  );
  t.strictSame(parameters, [
    {
      name: 'name',
      type: 'CustomString<String, BaseCommand>',
      annotations: ['@NotNull', '@Description("the player\'s name")'],
      modifiers: ['final'],
      description: null,
    },
  ]);
});

t.test('types', async (t) => {
  const cases = {
    'T extends Comparable<T> & Cloneable[]': 'T[]',
    'List<? extends Map.Entry<K extends Number,\u200bV[]>>[]': 'List<? extends Map.Entry<K, V[]>>[]',
    'java.lang.@A(1) String @B []': 'java.lang.@A(1) String @B []',
    'Box<T>.Cursor<@A ?>': 'Box<T>.Cursor<@A ?>',
    'sealed.record.Größe$1': 'sealed.record.Größe$1',
  };
  for (const [printed, type] of Object.entries(cases))
    t.equal(parseMemberDeclaration(`public ${printed} x`).type, type);
});

t.test('a receiver is no parameter, and an annotation that is printed twice counts once', async (t) => {
  t.strictSame(parseMemberDeclaration('void f(@A Box<T> this, @B\n@B int... n)').parameters, [
    { name: 'n', type: 'int...', annotations: ['@B'], description: null },
  ]);
});

t.test('the head of a type', async (t) => {
  t.has(parseTypeDeclaration('@A public non-sealed class B.C<T extends D & E<T>> extends F<T> implements G, H'), {
    kind: 'class',
    name: 'B.C',
    modifiers: ['public', 'non-sealed'],
    typeParameters: ['T extends D & E<T>'],
    extends: ['F<T>'],
    implements: ['G', 'H'],
  });
  t.has(parseTypeDeclaration('@A @interface B'), { kind: 'annotation', annotations: ['@A'], name: 'B' });
});

t.test('what is no Java is refused with its cause', async (t) => {
  t.throws(
    () => parseMemberDeclaration('void f(int'),
    /expected a name and found the end in the declaration "void f\(int"/,
  );
  t.throws(() => parseTypeDeclaration('public struct A'), /expected a kind of type and found "struct"/);
  t.throws(() => parseMemberDeclaration(`${'A<'.repeat(50_000)}B x`), /at most 100 levels of nesting/);
  t.throws(() => parseMemberDeclaration(`A<${'? extends '.repeat(50_000)}B> x`), /at most 100 levels of nesting/);
});

function randomMethod({ below, pick }) {
  const some = (most, make) => Array.from({ length: below(most + 1) }, (_, index) => make(index));
  const literal = () =>
    pick(['"a, b) <c"', '"say \\"x\\" \\\\"', "')'", '-1', '{"(", "class"}', '@In(a=1)', 'int[].class']);
  const annotation = (index) => `@A${index}${pick(['', `(${literal()})`, `(a=${literal()}, b=${literal()})`])}`;
  const argument = (depth) =>
    pick([() => '?', () => `? super ${type(depth)}`, () => `@N ${type(depth)}`, () => type(depth)])();
  const type = (depth) => {
    const inner = depth > 0 ? some(2, () => argument(depth - 1)) : [];
    return `${pick(['T', 'a.b.List', 'Map.Entry'])}${inner.length ? `<${inner.join(', ')}>` : ''}${'[]'.repeat(below(3))}`;
  };
  const method = {
    annotations: some(2, annotation),
    modifiers: ['public', ...some(1, () => 'static')],
    typeParameters: some(2, (index) => `V${index}${pick(['', ' extends A<B> & C'])}`),
    type: type(3),
    name: pick(['record', 'permits', 'größe']),
    parameters: some(3, (index) => ({
      name: `p${index}`,
      type: type(2),
      annotations: some(2, annotation),
      description: null,
    })),
    throws: some(2, (index) => `x.E${index}`),
  };
  const source = [
    ...method.annotations,
    ...method.modifiers,
    method.typeParameters.length ? `<${method.typeParameters.join(',')}>` : '',
    method.type,
    `${method.name}\u200b(${method.parameters.map((p) => [...p.annotations, p.type, p.name].join(' ')).join(',\n  ')})`,
    method.throws.length ? `throws ${method.throws.join(',')}` : '',
  ].join(pick([' ', '\u00a0', '\n  ']));
  return { method, source };
}

t.test('random methods are read back, and damaged ones never crash the parser', async (t) => {
  const random = seeded(5);
  const methods = Array.from({ length: 500 }, () => randomMethod(random));
  const wrong = methods.filter(
    ({ method, source }) => JSON.stringify(parseMemberDeclaration(source)) !== JSON.stringify(method),
  );
  t.strictSame(wrong, []);
  const crashes = methods.filter(({ source }) => {
    try {
      parseMemberDeclaration(source.slice(0, random.below(source.length)) + source.slice(random.below(source.length)));
      return false;
    } catch (error) {
      return !(error instanceof UnreadableError);
    }
  });
  t.strictSame(crashes, []);
});

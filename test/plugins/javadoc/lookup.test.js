import t from 'tap';
import { JavadocIndex } from '../../../build/plugins/javadoc/lookup/JavadocIndex.js';
import { parseLimit, parseQuery } from '../../../build/plugins/javadoc/lookup/query.js';
import { resultsOf } from '../../../build/plugins/javadoc/lookup/results.js';
import { recordsOf } from './support.js';

const records = await recordsOf('25.jar');
const search = (text, index = new JavadocIndex(records)) => resultsOf(index.search(parseQuery(text)));
const short = ({ id }) => id.replace(/^zoo\.\w+\./, '');
const exact = (text, index) =>
  search(text, index)
    .filter((result) => result.exact)
    .map(short);

const LOCKS = ['Cage#lock(java.util.Date)', 'Cage#lock(zoo.impl.Date)'];
const FEED_MANY = 'Feeder#feed(java.util.List,int[]...)';

t.test('exact matches', async (t) => {
  const cases = {
    Cage: ['Cage'],
    ' cAGE<A> ': ['Cage', 'Cage#Cage()'],
    '@NotNull': ['NotNull'],
    'zoo.api.Feeder.Portion': ['Feeder.Portion'],
    Portion: ['Feeder.Portion'],
    'other.Cage': [],
    'Cage#lock': LOCKS,
    'CAGE::LOCK': LOCKS,
    'Cage.lock': LOCKS,
    'Cage#lock(util.Date)': [LOCKS[0]],
    'Cage#lock()': [],
    'Feeder#feed(F)': ['Feeder#feed(F)'],
    'Feeder#feed(Object)': ['Feeder#feed(F)'],
    'Feeder#feed(final List<? extends F> foods, int [] ... hours)': [FEED_MANY],
    'Feeder#feed(list,int[][]': [FEED_MANY],
    'Feeder%meals': ['Feeder#MEALS'],
    'Feeder%feed': [],
    'Cage#<init>': ['Cage#<init>()'],
    'Cage()': ['Cage#<init>()'],
    '#fail(Exception)': ['Cage#fail(X)'],
    '#grams': ['Feeder.Portion#grams()'],
    grams: ['Feeder.Portion#grams()'],
  };
  for (const [text, ids] of Object.entries(cases)) t.strictSame(exact(text), ids, text);
});

t.test('near matches', async (t) => {
  const cases = {
    Aviray: 'Aviary',
    Descripton: 'Description',
    Avi: 'Aviary',
    'Cgae#renam': 'Cage#rename(java.util.Map)',
  };
  for (const [text, id] of Object.entries(cases))
    t.has(
      search(text).map((it) => [short(it), it.exact]),
      [[id, false]],
      text,
    );
  t.strictSame(search('Diet#value').map(short), ['Diet#values()', 'Diet#valueOf(java.lang.String)']);
  t.strictSame(search('Diet#values').map(short), ['Diet#values()']);
  t.strictSame(search('Feeder#feed(List,int[][])').map(short), [FEED_MANY, 'Feeder#feed(F)']);
  t.strictSame(search('Xylophone'), []);
});

t.test('an heir has what it inherits, less what it overrides', async (t) => {
  t.strictSame(exact('Aviary#feed'), ['Aviary#feed(java.lang.String)', FEED_MANY]);
  t.strictSame(exact('Aviary#lock'), ['Aviary#lock(zoo.impl.Date)', LOCKS[0]]);
  t.strictSame(exact('Aviary#new'), ['Aviary#<init>()']);
  t.strictSame(exact('Aviary#empty'), [], "an interface's static method");
  t.has(search('Aviary%MEALS'), [{ id: 'zoo.api.Feeder#MEALS', inheritedBy: 'zoo.impl.Aviary' }]);
});

function hierarchy(types) {
  const declared = Object.entries(types).flatMap(([id, { methods = [], ...rest }]) => {
    const common = { modifiers: ['public'], annotations: [], typeParameters: [], parameters: [] };
    const lists = { extends: [], implements: [], permits: [], allInterfaces: [] };
    return [
      { ...common, ...lists, kind: 'interface', id, name: id, package: '', ...rest },
      ...methods.map((name) => ({ ...common, kind: 'method', id: `${id}#${name}()`, name, owner: id })),
    ];
  });
  return new JavadocIndex(declared);
}

t.test('of several ways to one method, a class wins, then the more specific interface', async (t) => {
  const index = hierarchy({
    Top: { methods: ['a', 'b', 'c'] },
    Middle: { extends: ['Top'], allInterfaces: ['Top'], methods: ['a', 'b'] },
    Base: { kind: 'class', implements: ['Top'], methods: ['b'] },
    Heir: { kind: 'class', extends: ['Base'], implements: ['Middle'] },
    'java.lang.Object': { kind: 'class', methods: ['d'] },
    Stranger: { kind: 'class', extends: ['elsewhere.Parent'], allInterfaces: ['Top', 'Middle'] },
  });
  t.strictSame(exact('Heir#', index).sort(), ['Base#b()', 'Middle#a()', 'Top#c()']);
  t.strictSame(exact('Stranger#', index).sort(), ['Middle#a()', 'Middle#b()', 'Top#c()', 'java.lang.Object#d()']);
});

t.test("a member that is copied from a hidden supertype has the types that its heir's page prints", async (t) => {
  // As if Cage<A> had feed from a package-private Hidden<H>.
  const copied = records.map((it) => (it.id === 'zoo.impl.Cage#feed(A)' ? { ...it, id: 'zoo.impl.Cage#feed(H)' } : it));
  const index = new JavadocIndex(copied);
  t.strictSame(exact('Cage#feed(A)', index), ['Cage#feed(H)']);
  t.strictSame(exact('Cage#feed', index), ['Cage#feed(H)', FEED_MANY]);
  t.strictSame(exact('Aviary#feed', index), ['Aviary#feed(java.lang.String)', FEED_MANY]);
});

t.test('types that extend each other do not hang a search', async (t) => {
  t.strictSame(
    exact('A#', hierarchy({ A: { extends: ['B'], methods: ['a'] }, B: { extends: ['A'], methods: ['b'] } })),
    ['A#a()', 'B#b()'],
  );
});

t.test('a result has its declaration on one line', async (t) => {
  t.equal(
    search('Cage#rename')[0].signature,
    'public void rename(@NotNull @Description("the player\'s name") Map<String, Cage<A>> name)',
  );
  t.equal(search('Aviary')[0].signature, 'public final class Aviary extends zoo.impl.Cage<java.lang.String>');
});

t.test('senseless queries and limits', async (t) => {
  for (const text of ['', ' ', '#', '(int)']) t.throws(() => parseQuery(text), /names no type and no member/);
  t.throws(() => parseQuery('a'.repeat(501)), /longer than 500/);
  for (const text of ['', '0', '-1', '1.5', '1e2', '1001']) t.throws(() => parseLimit(text), /from 1 to 1000/);
});

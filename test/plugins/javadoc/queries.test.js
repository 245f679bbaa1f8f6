import t from 'tap';
import { loadJoined } from '../../../build/plugins/javadoc/commands/loadIndexes.js';
import { parseMemberDeclaration, parseTypeDeclaration } from '../../../build/plugins/javadoc/java/declarations.js';
import { JavadocIndex } from '../../../build/plugins/javadoc/lookup/JavadocIndex.js';
import { parseQuery, QueryError } from '../../../build/plugins/javadoc/lookup/query.js';
import { resultsOf } from '../../../build/plugins/javadoc/lookup/results.js';

/** Records from `{ 'package: declaration of a type': 'declarations; of; members' }`. */
function recordsFrom(library) {
  const types = Object.entries(library).map(([head, body]) => {
    const [packageName, source] = head.split(': ');
    const type = parseTypeDeclaration(source);
    return {
      ...type,
      id: `${packageName}.${type.name}`,
      package: packageName,
      module: null,
      allInterfaces: [...type.implements],
      body,
    };
  });
  const inId = (printed) =>
    printed
      .replace(/<.*>/, '')
      .replace(/^\w+(?!\.\w)\b/, (name) => types.find((type) => type.name === name)?.id ?? name);
  return types.flatMap((type) => [
    type,
    ...(type.body ? type.body.split('; ') : []).map((source) => {
      const member = parseMemberDeclaration(`public ${source}`);
      const kind = member.type === null ? 'constructor' : member.parameters ? 'method' : 'field';
      const list = member.parameters ? `(${member.parameters.map((it) => inId(it.type))})` : '';
      const id = `${type.id}#${kind === 'constructor' ? '<init>' : member.name}${list}`;
      return { ...member, kind, id, owner: type.id, parameters: member.parameters ?? [], throws: [] };
    }),
  ]);
}

const RECORDS = recordsFrom({
  'java.lang: class Object': 'String toString()',
  'java.lang: class String implements java.lang.CharSequence':
    'String replace(char a, char b); String replace(CharSequence a, CharSequence b); int length(); ' +
    'static String format(String f, Object... a); static String valueOf(char[] c); static String valueOf(int i)',
  'java.lang: interface CharSequence': '',
  'java.lang: class StringBuilder': 'StringBuilder(); StringBuilder append(char c); int length()',
  'java.lang: class Short': '',
  'java.lang: class ClassLoader': '',
  'java.lang: class System': 'static final PrintStream out',
  'java.lang: interface Runnable': 'void run()',
  'java.lang: class Thread': 'Thread(Runnable r); Thread(String name); static Thread currentThread(); String getName()',
  'java.lang: class NullPointerException': '',
  'java.lang: @interface SuppressWarnings': '',
  'java.io: class PrintStream':
    'void println(); void println(long l); void println(double d); void println(String s); void println(Object o)',
  'java.io: class File': 'File(String name); boolean exists()',
  'java.nio: interface Path': '',
  'java.nio: class Files': 'static String readString(Path p)',
  'java.util: interface Map<K, V>': 'V put(K k, V v); static <K, V> Map.Entry<K, V> entry(K k, V v)',
  'java.util: interface Map.Entry<K, V>': 'K getKey()',
  'java.util: class HashMap<K, V> implements java.util.Map<K, V>': 'HashMap(); HashMap(int n); HashMap(Map<K, V> m)',
  'java.util: interface Collection<E>': '',
  'java.util: class Collections': 'static <T> void sort(Collection<T> c)',
  'odd: class Price$List': '',
  'odd: class Doc': 'int html; void take(Class c); void take(int i)',
});
const index = new JavadocIndex(RECORDS);
const search = (text, within = index) => resultsOf(within.search(parseQuery(text)));
const short = ({ id }) => id.replace(/java\.\w+\./g, '');

const REPLACE = ['String#replace(char,char)', 'String#replace(CharSequence,CharSequence)'];
const PRINTLN = ['', 'long', 'double', 'String', 'Object'].map((type) => `PrintStream#println(${type})`);
const NEW_MAP = ['', 'int', 'Map'].map((type) => `HashMap#<init>(${type})`);

// The exact matches, and the queries that must have just those.
const EXACT = [
  [
    REPLACE,
    'String replace',
    'java.lang.String  replace',
    'String # replace',
    'String#replace(',
    'String#replace(...)',
  ],
  [REPLACE, '`String.replace`', 'at java.base/java.lang.String.replace(String.java:2142) ~[na:17]'],
  [[REPLACE[0]], '{@link String#replace(char, char) a label}', "new Object().toString().replace(',', ')')"],
  [
    [REPLACE[0]],
    'public String replace(final char a, @Named("b, c") char b) throws Oops {',
    'String replace(char,char)',
  ],
  [[REPLACE[1]], '"a.b".replace(".", "#")', 'String.replace(String, String)'],
  [['Object#toString()'], 'Map.toString()', 'Runnable#toString'],
  [[NEW_MAP[1]], 'new HashMap(Integer)', 'new HashMap(Short)'],
  [[NEW_MAP[2]], 'new HashMap(HashMap)'],
  [[PRINTLN[4]], 'System.out.println(System.out)', 'PrintStream.println(File[])'],
  [
    ['Map.Entry'],
    'Map$Entry',
    'Map Entry',
    'java/util/Map$Entry',
    '[Ljava.util.Map$Entry;',
    'import java.util.Map.Entry;',
  ],
  [['Map.Entry'], 'for (Map.Entry<K, List<V>> e : all) {', 'Map.Entry<K, V> e', 'Map.Entry[]', 'Map.Entry.class'],
  [['Map#entry(K,V)', 'Map.Entry'], 'import static java.util.Map.entry;'],
  [['Map.Entry#getKey()'], 'Map$Entry.getKey', 'Map.Entry::getKey', 'Map.<K, V>entry(a, b).getKey()'],
  [['odd.Price$List'], 'Price$List'],
  [
    ['HashMap'],
    'hash map',
    'HashMap<String',
    'HashMap.java:612',
    'src\\java\\util\\HashMap.java',
    'java.base/java.util.HashMap',
  ],
  [
    ['HashMap'],
    'public class HashMap<K,V> extends AbstractMap<K,V>',
    'x instanceof HashMap',
    'java.util.HashMap@1b6d3586',
  ],
  [['odd.Doc#html'], 'Doc.html'],
  [['odd.Doc#take(Class)'], 'Doc.take(String.class)', 'doc#take(java.lang.class)'],
  [['ClassLoader'], 'class loader'],
  [NEW_MAP, 'new HashMap', 'HashMap::new', '\tat app//java.util.HashMap.<init>(Unknown Source)'],
  [[NEW_MAP[0]], 'new HashMap<>()', 'Map<String, List<int[]>> m = new HashMap<>(); // by name'],
  [[NEW_MAP[1]], 'return new java.util.HashMap<K, V>(16);'],
  [[NEW_MAP[2]], 'new HashMap<>(new HashMap<>())', 'new HashMap(null)'],
  [
    ['Map#put(K,V)'],
    'hash map put',
    'map.put("a", f(1, 2))',
    'https://docs.test/17/api/java.base/java/util/Map.html#put(K,V)',
  ],
  [['Map#put(K,V)'], 'at java.base@17.0.1/java.util.HashMap.lambda$put$0(HashMap.java:1)'],
  [
    ['String#valueOf(char[])'],
    'http://docs.test/8/java/lang/String.html#valueOf-char:A-',
    'String.valueOf(new char[3])',
  ],
  [['String#valueOf(int)'], 'java/lang/String.valueOf:(I)Ljava/lang/String;', "String.valueOf('c')"],
  [PRINTLN, 'System.out.println', 'System.out::println', 'system out println'],
  [PRINTLN.slice(1), 'System.out.println(x)'],
  [[PRINTLN[1]], 'System.out.println(1)', 'System.out.println(String.valueOf(x).length())'],
  [[PRINTLN[3]], 'System.out.println(Thread.currentThread().getName())', 'System.out.println(String.valueOf(x))'],
  [
    PRINTLN.slice(1),
    'System.out.println(Map.entry(a, b).getKey())',
    'System.out.println(String.valueOf(x).length() + y)',
  ],
  [[PRINTLN[2]], 'System.out.println(1.5f)'],
  [[PRINTLN[3]], 'System.out.println("a, b" + c);'],
  [[PRINTLN[4]], 'System.out.println(new File("a"))'],
  [['String#format(String,Object...)'], 'String.format("%d of %d", 1, total)', 'format("")'],
  [['Thread#<init>(Runnable)'], 'new Thread(() -> go(a, b))', 'new Thread(this::go)'],
  [['Thread#getName()'], 'Thread.currentThread().getName()', 'if (!Thread.currentThread().getName()) {'],
  [['NullPointerException'], 'Exception in thread "main" java.lang.NullPointerException: Cannot invoke "a.b()"'],
  [
    ['NullPointerException'],
    'java.lang.NullPointerException\n\tat a.B.c(B.java:1)',
    '} catch (NullPointerException | Oops e) {',
  ],
  [['SuppressWarnings'], '@SuppressWarnings("unchecked")'],
  [['Path', 'Files'], 'import java.nio.*;', 'java.nio', 'https://docs.test/api/java/nio/package-summary.html'],
];

t.test('what Java programmers type and paste', async (t) => {
  for (const [ids, ...queries] of EXACT) {
    for (const query of queries)
      t.strictSame(
        search(query)
          .filter(({ exact }) => exact)
          .map(short),
        ids,
        query,
      );
  }
});

t.test('the best guess, where nothing is exact', async (t) => {
  const cases = {
    'Collection.sort': 'Collections#sort(Collection)',
    'File#readString': 'Files#readString(Path)',
    'Path#readString': 'Files#readString(Path)',
    'Files.exists': 'File#exists()',
    'String replac': REPLACE[0],
    'sb.length()': 'StringBuilder#length()',
    'str.length()': 'String#length()',
    'new Runnable() {': 'Runnable',
    'at java.util.HashMap.putVal(HashMap.java:627)': 'HashMap',
    'at java.util.HashMap$Node.next(HashMap.java:1)': 'HashMap',
    NPE: 'NullPointerException',
    StrBu: 'StringBuilder',
  };
  for (const [query, id] of Object.entries(cases)) {
    const [best] = search(query);
    t.strictSame([short(best), best.exact], [id, false], query);
  }
  t.notOk(search('Collection.sort').map(short).includes('Short'));
  for (const query of ['String#xylophone', 'at com.shop.Till.run(Till.java:3)']) t.strictSame(search(query), [], query);
});

t.test('a misspelt package gives the types of the nearest', async (t) => {
  for (const query of ['import java.noi.*;', 'jva.nio', 'java.nioxyz.*'])
    t.match(search(query).slice(0, 2).map(short).join(), /Path.*Files/, query);
});

t.test("a literal picks its overload in an index without the JDK's pages", async (t) => {
  const members =
    'int find(Text t, int c); int find(Text t, java.lang.CharSequence s); int find(Text t, java.lang.Iterable all)';
  const library = new JavadocIndex(recordsFrom({ 'lib: class Text': members }));
  const exact = (query) => search(query, library).flatMap(({ exact, id }) => (exact ? /\w+(?=\))/.exec(id)[0] : []));
  t.strictSame([exact("Text.find(s, 'c')"), exact('Text.find(s, "c")')], [['int'], ['CharSequence']]);
});

t.test('a collection suits an Iterable, and an annotation comes before its namesake', async (t) => {
  const library = new JavadocIndex(
    recordsFrom({
      'old: interface Test': 'int join(java.lang.Iterable all); int join(java.lang.Object... all)',
      'young: @interface Test': '',
    }),
  );
  const first = (query) => search(query, library)[0].id;
  t.strictSame(
    [first('Test.join(List)'), first('@Test(timeout = 1)')],
    ['old.Test#join(java.lang.Iterable)', 'young.Test'],
  );
});

t.test('a type inherits from another index, and two versions of a library stay apart', async (t) => {
  const stored = (library) => ({ crawl: { local: null, records: () => recordsFrom(library) } });
  const [shop, base] = [{ 'shop: class Till extends base.Machine': '' }, { 'base: class Machine': 'void start()' }];
  const [joined, ...others] = await loadJoined([shop, base, shop].map(stored));
  t.hasStrict(search('Till#start', joined), [{ id: 'base.Machine#start()', inheritedBy: 'shop.Till', exact: true }]);
  t.equal(others.length, 1);
});

t.test('of two namesakes, the one that other packages refer to comes first', async (t) => {
  const namesakes = new JavadocIndex(
    recordsFrom({
      'debug: class Field': 'int size()',
      'debug: class Frame': 'void a(debug.Field f); void b(debug.Field f); void c(debug.Field f)',
      'debug: class Watch': 'void a(debug.Field f); Field b()',
      'reflect: class Field': 'int size()',
      'core: class Class': 'reflect.Field getField()',
    }),
  );
  t.strictSame(search('Field', namesakes).map(short), ['reflect.Field', 'debug.Field']);
  t.strictSame(search('#size', namesakes).map(short), ['reflect.Field#size()', 'debug.Field#size()']);
});

t.test('a type that two pages declare is found once', async (t) => {
  const twice = new JavadocIndex([...RECORDS, ...structuredClone(RECORDS)]);
  t.strictSame(twice.size, index.size);
  t.strictSame(search('String#', twice), search('String#'));
});

t.test('any scrap of a query is answered or refused as a query', async (t) => {
  const pieces = EXACT.flatMap(([, ...queries]) => queries);
  let seed = 14;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const scrap = () => {
    const piece = pieces[below(pieces.length)];
    const start = below(2) * below(piece.length);
    return piece.slice(start, start + 1 + below(piece.length));
  };
  const repeated = [...'(<[."\'@$/ #', 'a.', 'a ', 'a/', 'a(', 'a=', 'A', '@a ', 'a$', '[]'].map(
    (it) => `A${it.repeat(160)}!`,
  );
  const crashes = [...repeated, ...Array.from({ length: 1500 }, () => scrap() + scrap())].filter((query) => {
    try {
      return !Array.isArray(search(query));
    } catch (error) {
      return !(error instanceof QueryError);
    }
  });
  t.strictSame(crashes, []);
});

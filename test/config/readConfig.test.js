import { resolve } from 'node:path';
import { compilePattern } from 'jspider';
import t from 'tap';
import { loadRule } from '../../build/src/config/components/loadComponent.js';
import { readConfig } from '../../build/src/config/readConfig.js';
import { refusal, resolved, spec } from './support.js';

const read = (schema, settings) => readConfig(schema, spec('p', settings, '/conf'), 'plugin p');
const one = (format, text, fallback = null) => read({ a: { format, default: fallback } }, { a: text }).a;

function even(value) {
  if (value % 2 !== 0) throw new Error('must be even');
}

t.test('each format reads its values and refuses others', async (t) => {
  const formats = [
    [Boolean, 'FALSE', false, 'off'],
    [Number, '0.5', 0.5, 'abc'],
    ['int', '-3', -3, '3.5'],
    ['nat', '3', 3, '-3'],
    ['port', '80', 80, '70000'],
    [['text', 'html'], 'HTML', 'html', 'htm'],
    ['regex', '(?i)a+', '(?i)a+', 'a('],
    ['selector', 'a:contains(b)', 'a:contains(b)', 'a['],
    ['list', 'a, b,', ['a', 'b']],
    ['path', 'x/../y', resolve('/conf/y')],
    [String, '007', '007'],
  ];
  for (const [format, text, value, bad] of formats) {
    t.strictSame(one(format, text), value);
    if (bad) t.throws(() => one(format, bad), refusal(`test:1: plugin.config.a is "${bad}": `));
  }
  t.equal(one(even, '4', 0), 4);
  t.throws(() => one(even, '3', 0), refusal(/is "3": must be even/));
  t.strictSame(read({ size: 3, on: { default: true } }, { size: '4' }), { size: 4, on: true }, "convict's short forms");
});

t.test('* matches any name, in the order given', async (t) => {
  const field = { select: { format: String, default: null, required: true }, default: { format: String, default: '' } };
  const schema = { field: { '*': field }, tag: { '*': { format: 'nat', default: 0 } } };
  const config = structuredClone(
    read(schema, { 'field.z.default': 'x', 'field.a.select': 'b', 'field.z.select': 'c' }),
  );
  t.strictSame(config, { field: { z: { select: 'c', default: 'x' }, a: { select: 'b', default: '' } }, tag: {} });
  t.strictSame(Object.keys(config.field), ['z', 'a']);
  t.strictSame(Object.keys(read(schema, { 'field.__proto__.select': 'x' }).field), ['__proto__']);
  t.throws(() => read(schema, { 'field.a.selct': 'b' }), refusal(/Did you mean plugin\.config\.field\.a\.select\?/));
  t.throws(() => read(schema, { 'field.a.default': 'b' }), refusal(/needs the setting field\.a\.select/));
});

t.test('a key may be both value and parent, and may hold any word', async (t) => {
  const number = { format: 'nat', default: 1 };
  const schema = { toString: { a: number }, valueOf: number, group: { default: number, b: number } };
  t.strictSame(read(schema, { 'toString.a': '2', valueOf: '3', 'group.b': '4' }), {
    toString: { a: 2 },
    valueOf: 3,
    group: { default: 1, b: 4 },
  });
  t.equal(Object.prototype.toString.a, undefined);
  const overrides = { 'site.render': 'auto', 'site.render.scroll': 'x' };
  t.throws(() => resolved(t, {}, overrides), refusal(/^-D: site\.render\.scroll is "x": write a whole number/));
});

t.test('only what was given is checked, in every layer', async (t) => {
  const schema = { odd: { format: even, default: 1 }, pattern: { format: RegExp, default: '' }, size: 3 };
  t.strictSame(read(schema, { size: '4' }), { odd: 1, pattern: '', size: 4 });
  t.throws(() => read(schema, { odd: '1' }), refusal(/odd is "1": must be even/));
  const files = { 'jspider.properties': 'jspider.limit.pages=0' };
  t.throws(() => resolved(t, files, { 'jspider.limit.pages': '5' }), refusal(/:1: .* is "0": it must be at least 1/));
  t.equal(resolved(t, {}).limit.pages, null, 'nothing stays behind for the next configuration');
});

t.test('a backslash that the property file dropped is reported', async (t) => {
  const load = async (pattern) => {
    const text = `jspider.rules.spider.1.class=Exclude\njspider.rules.spider.1.config.pattern=${pattern}`;
    return (await loadRule(resolved(t, { 'jspider.properties': text }).rules.spider[0])).config.pattern;
  };
  await t.rejects(load('/p\\d+'), refusal(/jspider\.properties:2: .* is "\/p\\d\+": .*backslash of \\d\. Write \\\\d/));
  t.equal(await load('/p\\\\d+\\\n   x\\:'), '/p\\d+x:');
});

t.test("patterns take Java's spellings", async (t) => {
  const cases = [
    ['(?i)^abc$', 'ABC', 'ABCD'],
    ['(?s)(?i)a.b', 'A\nb', 'ab'],
    ['\\Qa.(b\\E+', 'a.(bb', 'ax(b'],
    ['^\\p{Alpha}[\\p{Digit}x]\\P{Upper}$', 'a1b', 'a1B'],
    ['^\\p{L}\\-\\_\\:$', 'é-_:', 'p{L}-_:'],
    ['(?m)\\Aa\\z', 'a', 'b\na'],
    ['^[a\\-z]$', '-', 'b'],
    ['\\\\Q', '\\Q', 'Q'],
    ['^a\\h[\\hx]\\H$', 'a\u00a0\tb', 'a\n\tb'],
    ['^a\\Rb\\v$', 'a\r\nb\n', 'a b\n'],
    ['^\\d++1?$', '11', 'x'],
    ['^(\\d++1|x)$', 'x', '11'],
    ['^[ab]{1,2}+b$', 'abb', 'ab'],
    ['^a?+a$', 'aa', 'a'],
    ['^\\++[*+]+$', '++*', '*'],
  ];
  for (const [pattern, yes, no] of cases) {
    t.strictSame([compilePattern(pattern).test(yes), compilePattern(pattern).test(no)], [true, false], pattern);
  }
  for (const pattern of ['\\G', '(ab)++', '[a-z&&[^b]]', '[\\H]'])
    t.throws(() => compilePattern(pattern), /not supported/);
});

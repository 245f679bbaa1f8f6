import t from 'tap';
import { withoutParams } from '../../build/src/model/url/stripParams.js';

t.test('takes out the named parameters, and leaves the rest as it is spelled', async (t) => {
  for (const [before, patterns, after] of [
    ['/?a=1&b=%41+c&a=2#a=3', ['a'], '/?b=%41+c#a=3'],
    ['/?a&', ['a'], '/'],
    ['/?', ['a'], '/?'],
    ['/?p=x;a=log;h=1', ['a'], '/?p=x;h=1'],
    ['/?a=400;700&b=1', ['a'], '/?b=1'],
    ['/x;a=1/y;b=2?A=1', ['a'], '/x/y;b=2?A=1'],
    ['/?f%5Bsize%5D=1&g=2', ['f[*]'], '/?g=2'],
    ['/?aba=1&abba=2&ab-x-ba=3', ['ab*ba'], '/?aba=1'],
    ['/?a.b=1&axb=2', ['a.b'], '/?axb=2'],
    ['/?a=1&b', ['*'], '/'],
  ]) {
    t.equal(withoutParams(`http://h${before}`, patterns), `http://h${after}`, before);
  }
});

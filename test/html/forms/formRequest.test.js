import t from 'tap';
import { formRequest } from '../../../build/src/html/forms/formRequest.js';
import { select } from '../../../build/src/html/select/index.js';
import { parseHtml } from '../../../build/src/html/tree/parseHtml.js';

const URL_OF_PAGE = 'http://shop.test/list/page?old=1';

function send(html, { query = 'form', fields, encoding = 'UTF-8' } = {}) {
  const page = { url: URL_OF_PAGE, encoding, resolve: (href) => URL.parse(href, 'http://shop.test/base/')?.href };
  return formRequest(select(parseHtml(Buffer.from(html)), query)[0], page, fields);
}

const bodyOf = (controls, options) => send(`<form method=POST id=f>${controls}</form>`, options).body;

await t.test('sends the controls that a browser sends', async (t) => {
  for (const [controls, body] of [
    ['<input name=a value="x y&é"><input name=b><input value=nameless>', 'a=x+y%26%C3%A9&b='],
    ['<input name=a disabled><fieldset disabled><legend><input name=b></legend><input name=c></fieldset>', 'b='],
    ['<input type=checkbox name=a checked><input type=CHECKBOX name=b value=1>', 'a=on'],
    ['<input type=radio name=r value=1 checked><input type=radio name=r value=2 checked>', 'r=2'],
    ['<select name=s><option disabled>no<optgroup><option> first  one </optgroup></select>', 's=first+one'],
    ['<select name=s><option selected disabled>choose<option>b</select><select name=l size=3><option>a</select>', ''],
    ['<select name=s multiple><option selected>a<option>b<option selected value=3>c</select>', 's=a&s=3'],
    ['<textarea name=t>\none\ntwo</textarea>', 't=one%0D%0Atwo'],
    [
      '<button type=button name=n>x</button><button name=go value=1>a</button><button name=go value=2>b</button>',
      'go=1',
    ],
    ['<input type=image name=map><input type=reset name=r>', 'map.x=0&map.y=0'],
    ['<input type=hidden name=_charset_><input type=file name=up>', '_charset_=UTF-8&up='],
    ['<input name=a form=other><template><input name=b></template></form><input name=c form=f>', 'c='],
  ]) {
    t.equal(bodyOf(controls), body, controls);
  }
  const inTable = '<table><form method=post><tr><td><input name=a value=1></td></tr></form></table><input name=b>';
  t.equal(send(inTable).body, 'a=1', 'a form between the rows of a table');
});

await t.test('fields replace, add, remove and choose the button', async (t) => {
  const controls =
    '<input name=a value=1><input name=b value=2><button name=prev>p</button><button name=next>n</button>';
  t.equal(bodyOf(controls, { fields: { a: [7, 8], b: null, c: 'new' } }), 'a=7&a=8&prev=&c=new');
  t.equal(bodyOf(controls, { fields: { next: 'go' } }), 'a=1&b=2&next=go');
  t.equal(bodyOf(controls, { fields: { __EVENTTARGET: 'grid' } }), 'a=1&b=2&__EVENTTARGET=grid');
});

await t.test('takes the address, method and encoding from the form and its button', async (t) => {
  t.strictSame(send('<form><input name=q value=é></form>'), {
    url: 'http://shop.test/list/page?q=%C3%A9',
    method: 'GET',
  });
  t.strictSame(send('<form action=a><button name=b formaction="b?x=1#top" formmethod=post>', { query: 'button' }), {
    url: 'http://shop.test/base/b?x=1',
    method: 'POST',
    body: 'b=',
    headers: { 'content-type': 'application/x-www-form-urlencoded', origin: 'http://shop.test' },
  });
  t.equal(bodyOf('<input name=q value="é € 日">', { encoding: 'windows-1252' }), 'q=%E9+%80+%26%2326085%3B');
  t.equal(send('<form method=post accept-charset="x shift_jis"><input name=q value=日>').body, 'q=%93%FA');
  t.equal(send('<form method=post enctype=text/plain><input name=q value="a b">').body, 'q=a b\r\n');
  for (const html of ['<form action="mailto:a@b.test">', '<form method=dialog>']) t.equal(send(html), undefined, html);
  t.equal(send('<button>alone</button>', { query: 'button' }), undefined);
});

await t.test('writes multipart that a server can read', async (t) => {
  const html = '<form method=post enctype=multipart/form-data><input name=a value=é><input name=a value=2>';
  const { body, headers } = send(html);
  t.strictSame((await new Response(body, { headers }).formData()).getAll('a'), ['é', '2']);
  t.equal(send(html).body, body, 'the same each time');
});

const words = (list) => list.split(/\s+/);

/** Each page draws on a few of these, so that the tags which affect one another meet often. */
const TAG_SETS = [
  'a b i b font nobr em p div span',
  'p div span li ul ol dd dt dl h1 h2 pre listing button address section dialog search x-y',
  'table tbody thead tfoot tr td th caption colgroup col table tr td',
  'select option optgroup hr input keygen textarea form',
  'html head body title meta link base noscript script style noframes basefont bgsound',
  'template template td tr col div',
  'svg math g foreignObject desc title mi mtext mglyph malignmark annotation-xml clipPath a font br p',
  'applet object marquee ruby rb rt rp rtc image img br wbr param source xmp iframe noembed frame area embed track',
].map(words);

const ATTRIBUTES = [
  ...words('id=a id=b ID=A class=c type=hidden TYPE=Hidden type=text color=red encoding=text/html x x=1 __proto__=p'),
  ...words('viewbox=v definitionurl=d xlink:href=l href=h xml:lang=en xmlns=n é=ü 1=2 = a=&amp;&copy=1&copy'),
  ...['class="c  D"', "class='&#99; e'", 'title="a>b\r\nc"', 'x = ""', '/'],
];

const TEXTS = [
  ...['x', 'y z', ' ', ' ', '\n', '\n', '\r\n', '\r', ' x ', '\t\f', 'é😀', '\ufeff', '<', '< ', '>', ']]>', '&'],
  ...words('&amp; &notit; &lt &#32; &#x0A &#10; &#13; &Tab; &NewLine; &#0; &#128; &#x; &#00000009; &nbsp;'),
];

const DECLARATIONS = [
  ...words(
    '<!--c--> <!----> <!--> <!---> <!--a--!> <!---!--> <!--a---> <!-- --> <!x> <?p?> <!> </> </1> <![CDATA[&amp;<b>]]>',
  ),
  ...['<![CDATA[]]>', '<![CDATA[', '<!--\r\n-->', '<!doctype html>', '<!--<script>'],
];

/** What the builder leaves to parse5. */
const DECLINED = ['\0', '<frameset>', '<plaintext>'];

const DOCTYPES = [
  ...[
    '',
    '',
    '<!DOCTYPE html>',
    ' <!--c--><!doctype HTML>\n',
    '<!doctype>',
    '<!DOCTYPE html SYSTEM "about:legacy-compat">',
  ],
  '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">',
  '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN"\r\n "x.dtd">',
];

/** Makes pages of tags in any order, some of them cut short. */
export function brokenMarkup({ pick, below }) {
  const attributes = () => Array.from({ length: below(3) ? 0 : 1 + below(3) }, () => ` ${pick(ATTRIBUTES)}`).join('');
  return () => {
    const tags = Array.from({ length: 1 + below(3) }, () => pick(TAG_SETS)).flat();
    const name = () => (below(10) ? pick(tags) : pick(tags).toUpperCase());
    const piece = () => {
      const roll = below(1000);
      if (roll < 500) return `<${name()}${attributes()}${below(12) ? '' : '/'}>`;
      if (roll < 750) return `</${name()}>`;
      return pick(roll < 960 ? TEXTS : roll < 999 ? DECLARATIONS : DECLINED);
    };
    const html = pick(DOCTYPES) + Array.from({ length: below(50) }, piece).join('');
    return (below(6) ? html : html.slice(0, below(html.length))).toWellFormed();
  };
}

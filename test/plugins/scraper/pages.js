// Pages of many kinds, each inside a site's usual frame.
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1)).join('');

const WORDS = 'soil water seed frost spring harvest compost mulch row shade root leaf prune weed'.split(' ');
export const prose = (seed, count = 20) =>
  `${Array.from({ length: count }, (_, index) => WORDS[(seed * 7 + index * index * seed + index) % WORDS.length]).join(' ')}.`;

export const framed = (title, content, { lang = 'en', head = '' } = {}) => `<!doctype html><html lang="${lang}">
<title>${title} | Garden</title>${head}<header><a href="/">Garden</a><nav><ul>${times(14, (n) => `<li><a href="/menu/${n}">Section ${n}</a>`)}</ul></nav></header>
<main><h1>${title}</h1>${content}</main>
<aside><ul>${times(5, (n) => `<li><a href="/popular/${n}">A much read story, number ${n}</a>`)}</ul></aside>
<footer><ul>${times(9, (n) => `<li><a href="/legal/${n}">Terms ${n}</a>`)}</ul></footer></html>`;

export const card = (n, price = `$${n}9.50`) =>
  `<li class="product css-1x9k2qa"><a href="/p/${n}"><img src="/i/${n}.jpg" alt=""><h2>Spade ${n}</h2></a><span class="price">${price}</span><a class="add-to-cart" href="/cart?add=${n}">Add to cart</a></li>`;

export const shelf = (pager, count = 6) =>
  framed('Spades', `<ul class="products">${times(count, (n) => card(n))}</ul>${pager}`);

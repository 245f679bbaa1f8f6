const form = document.querySelector('form');
const status = document.getElementById('status');
const list = document.getElementById('results');
const { javadoc, query } = form.elements;
const MOST_SHOWN = 50;
let javadocs = [];
let pending;

/** Strings among the children become text nodes, so crawled text is never read as markup. */
function element(name, className, ...children) {
  const node = document.createElement(name);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function heading({ id, url, kind, inheritedBy, deprecated, exact }) {
  // A browser follows no link from here to a local file.
  const title = /^https?:/.test(url) ? Object.assign(element('a', '', id), { href: url }) : id;
  const tags = [kind, inheritedBy && `inherited by ${inheritedBy}`, deprecated && 'deprecated', !exact && 'near match'];
  return element('h2', '', title, ...tags.filter(Boolean).flatMap((tag) => [' ', element('span', 'tag', tag)]));
}

function notes({ deprecated, parameters = [], returns, throws = [], since }) {
  const rows = [
    ['Deprecated', deprecated?.message],
    ...parameters.map(({ name, description }) => [name, description]),
    ['Returns', returns],
    ...throws.map(({ type, description }) => ['Throws', description ? `${type}: ${description}` : type]),
    ['Since', since],
  ].filter(([, text]) => text);
  return (
    rows.length > 0 &&
    element('dl', '', ...rows.flatMap(([term, text]) => [element('dt', '', term), element('dd', '', text)]))
  );
}

function card(result) {
  const [first, ...rest] = (result.description ?? '').split('\n\n');
  const more = [rest.length > 0 && element('p', '', rest.join('\n\n')), notes(result)].filter(Boolean);
  return element(
    'li',
    '',
    heading(result),
    element('code', '', result.signature),
    first && element('p', '', first),
    more.length > 0 && element('details', '', element('summary', '', 'More'), ...more),
  );
}

async function get(target, signal) {
  const response = await fetch(target, { signal });
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

function show(message, results = []) {
  status.textContent = message;
  list.replaceChildren(...results.map(card));
}

function count({ length }) {
  if (length === MOST_SHOWN) return `The first ${length} results.`;
  return length === 0 ? 'Nothing matches.' : `${length} ${length === 1 ? 'result' : 'results'}.`;
}

async function search() {
  pending?.abort();
  pending = new AbortController();
  const parameters = new URLSearchParams({ javadoc: javadoc.value, query: query.value });
  history.replaceState(null, '', `?${parameters}`);
  if (query.value.trim() === '') {
    const { types, members } = javadocs[javadoc.selectedIndex];
    return show(`${types.toLocaleString('en')} types and ${members.toLocaleString('en')} members.`);
  }
  try {
    const results = await get(`index?${parameters}&limit=${MOST_SHOWN}`, pending.signal);
    show(count(results), results);
  } catch (error) {
    if (error.name !== 'AbortError') show(error instanceof TypeError ? 'The server does not answer.' : error.message);
  }
}

const asked = new URLSearchParams(location.search);
javadocs = await get('javadocs');
javadoc.append(...javadocs.map(({ name }) => new Option(name, name, false, name === asked.get('javadoc'))));
query.value ||= asked.get('query') ?? '';
query.focus();
form.addEventListener('input', search);
form.addEventListener('submit', (event) => event.preventDefault());
await search();

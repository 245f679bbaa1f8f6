import { card } from './card.js';

const PAGE_SIZE = 50;
const MOST_PER_REQUEST = 1000;
const SLOW_MS = 400;
const TIMEOUT_MS = 10_000;
const SETTLED_MS = 1500;
const SCROLL_PAUSE_MS = 100;

const form = document.querySelector('form');
const status = document.getElementById('status');
const list = document.getElementById('results');
const next = document.getElementById('next');
const { javadoc, query } = form.elements;

let javadocs;
let pending = new AbortController();
/** From this time on, the search in the address bar is one to come back to, and the next gets an entry of its own. */
let settledAt = 0;
let scrolling;

const number = (count) => count.toLocaleString('en');
const asked = () => new URLSearchParams(location.search);

async function get(target, signal) {
  const response = await fetch(target, { signal });
  if (response.ok) return { body: await response.json(), total: Number(response.headers.get('x-total-count')) };
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? `The server answered ${response.status}.`, { cause: response.status });
}

function tell(message, failed = false) {
  status.textContent = message;
  status.classList.toggle('failed', failed);
}

function clear() {
  list.replaceChildren();
  next.hidden = true;
}

/** Runs `task` in place of any earlier one. Unless it adds to them, the results that are shown outlive no wait or failure. */
async function attempt(task, { adds = false } = {}) {
  pending.abort();
  const mine = new AbortController();
  pending = mine;
  const interrupt = (message, failed) => {
    if (pending !== mine) return;
    if (!adds) clear();
    tell(message, failed);
  };
  const timers = [setTimeout(interrupt, SLOW_MS, 'Searching…'), setTimeout(() => mine.abort(), TIMEOUT_MS)];
  list.ariaBusy = String(!adds);
  try {
    await task(mine.signal);
  } catch (error) {
    const reason = error.cause > 0 ? error.message : 'The server does not answer.';
    interrupt(error.cause === 400 ? reason : `${reason} Press Enter to try again.`, true);
  } finally {
    for (const timer of timers) clearTimeout(timer);
    if (pending === mine) list.ariaBusy = 'false';
  }
}

function showCount(total) {
  const shown = list.children.length;
  if (shown < total) tell(`${number(shown)} of ${number(total)} results.`);
  else tell(total === 0 ? 'Nothing matches.' : `${number(total)} ${total === 1 ? 'result' : 'results'}.`);
  next.hidden = shown >= total;
  next.textContent = `Show the next ${Math.min(PAGE_SIZE, total - shown)}`;
}

/** The cards of the results from `offset` up to `end`, and how many results there are. */
async function cardsOf(offset, end, signal) {
  const source = javadocs.find(({ name }) => name === javadoc.value);
  const cards = [];
  for (let start = offset; ; start += MOST_PER_REQUEST) {
    const limit = Math.min(end - start, MOST_PER_REQUEST);
    const parameters = new URLSearchParams({ javadoc: source.name, query: query.value, limit, offset: start });
    const { body, total } = await get(`index?${parameters}`, signal);
    cards.push(...body.map((result) => card(result, source)));
    if (start + limit >= Math.min(end, total)) return { cards, total };
  }
}

/** Shows the search that the address names, at the place where the reader left it. */
async function show(signal) {
  const { shown = 0, open = [], top } = history.state ?? {};
  document.title = [query.value.trim(), 'Javadoc search'].filter(Boolean).join(' · ');
  if (!javadocs) {
    javadocs = (await get('javadocs', signal)).body;
    javadoc.append(...javadocs.map(({ name }) => new Option(name, name)));
  }
  const name = asked().get('javadoc') || javadocs[0].name;
  javadoc.value = name;
  const source = javadocs.find((candidate) => candidate.name === name);
  if (!source || query.value.trim() === '') {
    clear();
    if (source) return tell(`${number(source.types)} types and ${number(source.members)} members.`);
    return tell(`There is no Javadoc "${name}". Choose one of: ${javadocs.map((it) => it.name).join(', ')}.`, true);
  }
  const { cards, total } = await cardsOf(0, Math.max(shown, PAGE_SIZE), signal);
  list.replaceChildren(...cards);
  showCount(total);
  for (const position of open) cards[position]?.querySelector('details')?.setAttribute('open', '');
  if (top !== undefined) scrollTo(0, top);
}

function rememberPlace() {
  clearTimeout(scrolling);
  const cards = [...list.children];
  if (list.ariaBusy === 'true' || cards.length === 0) return;
  const open = [...cards.keys()].filter((position) => cards[position].querySelector('details')?.open);
  history.replaceState({ shown: cards.length, open, top: scrollY }, '');
}

function search() {
  const parameters = new URLSearchParams({
    javadoc: javadoc.value || (asked().get('javadoc') ?? ''),
    query: query.value,
  });
  if (`?${parameters}` !== location.search) {
    rememberPlace();
    const isNewEntry = asked().get('query')?.trim() && performance.now() >= settledAt;
    history[isNewEntry ? 'pushState' : 'replaceState'](null, '', `?${parameters}`);
  }
  settledAt = performance.now() + SETTLED_MS;
  return attempt(show);
}

function settle() {
  settledAt = 0;
}

async function showNext(signal) {
  const shown = list.children.length;
  const { cards, total } = await cardsOf(shown, shown + PAGE_SIZE, signal);
  list.append(...cards);
  showCount(total);
  rememberPlace();
}

function restore() {
  settle();
  return attempt(show);
}

history.scrollRestoration = 'manual';
query.addEventListener('input', search);
query.addEventListener('blur', settle);
javadoc.addEventListener('change', () => {
  settle();
  void search();
  settle();
});
form.addEventListener('submit', (event) => {
  event.preventDefault();
  void search();
  settle();
});
next.addEventListener('click', async () => {
  if (list.ariaBusy === 'true') return;
  await attempt(showNext, { adds: true });
  // The status line is out of sight from here.
  if (status.classList.contains('failed')) next.textContent = 'That failed. Try again';
});
list.addEventListener('click', rememberPlace);
list.addEventListener('toggle', rememberPlace, { capture: true });
addEventListener('scroll', () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(rememberPlace, SCROLL_PAUSE_MS);
});
addEventListener('popstate', () => {
  query.value = asked().get('query') ?? '';
  void restore();
});

query.value ||= asked().get('query') ?? '';
query.focus({ preventScroll: true });
await restore();

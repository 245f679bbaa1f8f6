export const STYLE = `
:root {
  color-scheme: light dark; scroll-padding-top: 52px;
  --page: #f5f6f8; --card: #fff; --text: #1c2330; --quiet: #566173; --line: #e0e4ea;
  --accent: #1d59bd; --good: #146c45; --warn: #875400; --bad: #b82626; --second: #b34f0a; --fresh: #7138c4;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11151b; --card: #1a2029; --text: #e3e8ef; --quiet: #9ca7b7; --line: #2c3542;
    --accent: #7db0ff; --good: #5ccb94; --warn: #e6b450; --bad: #ff8a85; --second: #ffa057; --fresh: #c4a3ff;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; border-radius: 4px; }
body {
  max-width: 1240px; margin: 0 auto; padding: 20px; background: var(--page); color: var(--text);
  font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
}
h1 { margin: 2px 0; font-size: 24px; line-height: 1.25; }
h2 { margin: 0 0 10px; font-size: 17px; }
h3 { margin: 18px 0 6px; font-size: 14px; }
p, ol { margin: 0; padding: 0; list-style: none; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
code { font: 600 13px ui-monospace, monospace; }
nav { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 4px 20px; padding: 12px 0; background: var(--page); }
main, .pair { display: grid; gap: 14px; grid-template-columns: minmax(0, 1fr); }
@media (min-width: 861px) {
  .pair { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .tiles .tile { flex-basis: 0; }
}

.quiet { color: var(--quiet); }
.good { --tone: var(--good); }
.warn { --tone: var(--warn); }
.bad { --tone: var(--bad); }
.fresh { --tone: var(--fresh); }
.spiders, .requests { --tone: var(--accent); }
.thinkers { --tone: var(--second); }
.card, .tile { padding: 16px 18px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
#summary, #panel-body { display: grid; gap: 10px; grid-template-columns: minmax(0, 1fr); }
.tiles { display: flex; flex-wrap: wrap; gap: 10px; }
p:empty { display: none; }
.tile { flex: 1 1 auto; min-width: 80px; color: var(--quiet); padding: 10px 18px; }
a.tile:hover { border-color: var(--accent); text-decoration: none; }
.tile b { display: block; font-size: 24px; color: var(--tone, var(--text)); white-space: nowrap; }
.notice, .pill, .banner { background: color-mix(in srgb, var(--tone, var(--quiet)) 11%, transparent); }
.notice { padding: 8px 12px; border-radius: 6px; }
.banner { padding: 14px 18px; border: 2px solid var(--tone); border-radius: 8px; }
.banner h2 { margin-bottom: 4px; font-size: 20px; color: var(--tone); }
.pill { padding: 1px 8px; border-radius: 10px; color: var(--tone, var(--quiet)); font-size: 13px; font-weight: 600; white-space: nowrap; }
.lead { margin-bottom: 12px; }
.aside, #pace .notice { margin-top: 12px; }
.aside > summary { color: var(--quiet); margin-bottom: 4px; }

#mend h3 { margin: 14px 0 4px; color: var(--tone, var(--quiet)); }
.check {
  display: grid; grid-template-columns: 4.5em 17em minmax(0, 1fr) 9.5em; gap: 0 16px; align-items: baseline;
  padding: 8px 0; border-top: 1px solid var(--line);
}
.check:hover { text-decoration: none; background: color-mix(in srgb, var(--accent) 6%, transparent); }
.check .count { color: var(--tone, var(--quiet)); font-size: 15px; text-align: right; white-space: nowrap; }
.check .title { font-weight: 600; }
.check .reach { text-align: right; }

button, input { font: inherit; color: inherit; background: none; border: 1px solid var(--line); border-radius: 6px; padding: 4px 10px; }
button { white-space: nowrap; }
button, summary { cursor: pointer; }
button[aria-disabled=true] { opacity: 0.4; cursor: default; }
.list > button, th button { border: 0; padding: 0; }
.list > button { color: var(--accent); }
.controls, .pager { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; }
.controls { margin-bottom: 6px; }
.controls input { flex: 1 1 160px; min-width: 0; max-width: 360px; }
.pager { margin-left: auto; }
.pager output { color: var(--quiet); }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 7px 16px 7px 0; text-align: left; vertical-align: top; }
:is(th, td):last-child { padding-right: 0; }
th { color: var(--quiet); font-weight: 600; white-space: nowrap; }
th[aria-sort=ascending]::after { content: " ↑"; }
th[aria-sort=descending]::after { content: " ↓"; }
td { border-top: 1px solid var(--line); min-width: 12em; }
td.short, td.number { width: 1%; min-width: 0; white-space: nowrap; }
td[data-title=Where] { width: 38%; }
.number, .amount, .bar b { text-align: right; }

.bar { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) 4.5em; gap: 10px; align-items: center; padding: 2px 0; color: inherit; }
progress { appearance: none; width: 100%; height: 10px; border: 0; background: none; }
progress::-webkit-progress-bar { background: none; }
progress::-webkit-progress-value { min-width: 3px; border-radius: 3px; background: var(--tone, var(--accent)); }
progress::-moz-progress-bar { min-width: 3px; border-radius: 3px; background: var(--tone, var(--accent)); }
.entry, .figures { display: flex; gap: 0 10px; align-items: baseline; }
.entry { position: relative; padding: 3px 0; }
.entry .name { flex: 1; }
.amount { min-width: 5em; color: var(--quiet); white-space: nowrap; }
.amount:not(:last-child) { min-width: 7em; }
#folders .entry { padding-left: 16px; }
summary.entry::before { content: "▸"; position: absolute; left: 0; color: var(--quiet); }
[open] > summary.entry::before { content: "▾"; }
details > .list { margin-left: 4px; padding-left: 12px; border-left: 1px solid var(--line); }
details > .list > button { margin-left: 16px; }

figure { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 4px 6px; margin: 0; }
figcaption { grid-column: 1 / -1; margin-bottom: 6px; color: var(--quiet); }
.key { margin-left: 14px; color: var(--tone); white-space: nowrap; }
.key::before { content: "■ "; }
.axis { display: flex; justify-content: space-between; color: var(--quiet); font-size: 12px; line-height: 14px; white-space: nowrap; }
.values { flex-direction: column; margin: -7px 0; text-align: right; }
.times { grid-column: 2; }
svg { display: block; width: 100%; height: 120px; overflow: visible; }
svg * { vector-effect: non-scaling-stroke; }
svg line { stroke: var(--line); }
svg path { fill: var(--tone); fill-opacity: 0.14; stroke: var(--tone); stroke-width: 1.5; stroke-linejoin: round; }
svg rect { fill: var(--text); opacity: 0; }
svg rect:hover { opacity: 0.08; }

dialog {
  width: min(1040px, 100%); max-width: none; height: 100%; max-height: none; margin: 0 0 0 auto; padding: 0; border: 0;
  background: var(--card); color: inherit; overscroll-behavior: contain; scroll-padding-top: 72px;
}
dialog::backdrop { background: rgb(0 0 0 / 0.45); }
dialog > div { min-height: 100%; padding: 0 24px 24px; }
.top { position: sticky; top: 0; display: flex; gap: 8px; align-items: start; padding: 18px 0 8px; background: var(--card); }
.top h2 { flex: 1; max-height: 30vh; overflow-y: auto; margin: 0; font-size: 20px; outline: 0; }
dialog .few .controls { display: none; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 4px 16px; margin: 4px 0 0; }
dt { color: var(--quiet); }
dd { margin: 0; }

/* Rows become stacks, so that nothing needs scrolling sideways. */
@media (max-width: 860px) {
  :root { scroll-padding-top: 8px; }
  body { padding: 12px; }
  h1 { font-size: 20px; }
  nav { position: static; gap: 8px 18px; }
  .card, .tile, .banner { padding-inline: 12px; }
  .tile b { font-size: 20px; }
  .check { grid-template-columns: auto minmax(0, 1fr) auto; gap: 2px 10px; }
  .check .advice { grid-area: 2 / 1 / auto / -1; }
  table, thead, tbody { display: block; }
  tr { display: flex; flex-wrap: wrap; gap: 3px 14px; padding: 8px 0; }
  tbody tr { border-top: 1px solid var(--line); }
  th, td { padding: 0; border: 0; }
  td, td[data-title=Where] { width: 100%; min-width: 0; }
  td.short, td.number { width: auto; white-space: normal; }
  td:empty { display: none; }
  td.number::before, td[data-title="Found on"]::before { content: attr(data-title) " "; color: var(--quiet); }
  td[data-title=Where] { padding-left: 10px; border-left: 2px solid var(--line); }
  .bar { grid-template-columns: minmax(0, 3fr) minmax(0, 1fr) 4.5em; }
  #folders .entry { flex-wrap: wrap; }
  #folders .name { flex: 1 1 auto; }
  .figures { flex-wrap: wrap; margin-left: auto; }
  .figures .amount { min-width: 0; }
  details > .list { padding-left: 4px; }
  details details details details details details > .list { margin: 0; padding: 0; border: 0; }
  dialog > div { padding-inline: 12px; }
  .top h2 { font-size: 17px; }
}
`;

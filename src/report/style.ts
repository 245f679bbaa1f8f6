export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --text: #1c2330; --quiet: #5d6879; --line: #e0e4ea;
  --accent: #2160c9; --good: #18794e; --warn: #945c00; --bad: #c22d2d; --second: #c2570c;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11151b; --card: #1a2029; --text: #e3e8ef; --quiet: #98a3b3; --line: #2c3542;
    --accent: #7db0ff; --good: #5ccb94; --warn: #e6b450; --bad: #ff8a85; --second: #ffa057;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 1240px; margin: 0 auto; padding: 20px; background: var(--page); color: var(--text);
  font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
}
h1 { margin: 0; font-size: 24px; }
h2 { margin: 0 0 10px; font-size: 16px; }
p { margin: 0; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
code { font: 600 13px ui-monospace, monospace; }
nav { display: flex; flex-wrap: wrap; gap: 4px 18px; margin: 6px 0 16px; }
main, .pair { display: grid; gap: 14px; grid-template-columns: minmax(0, 1fr); }
@media (min-width: 800px) { .pair { grid-template-columns: repeat(2, minmax(0, 1fr)); } }

.quiet { color: var(--quiet); }
.good { --tone: var(--good); }
.warn { --tone: var(--warn); }
.bad { --tone: var(--bad); }
.spiders, .requests { --tone: var(--accent); }
.thinkers { --tone: var(--second); }
.card, .tile { padding: 14px 16px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
.tiles { display: grid; gap: 14px; grid-template-columns: repeat(auto-fit, minmax(125px, 1fr)); }
.tile { color: var(--quiet); padding-block: 10px; }
.tile b { display: block; font-size: 24px; color: var(--tone, var(--text)); }
.notice, .pill { background: color-mix(in srgb, var(--tone, var(--quiet)) 12%, transparent); }
.notice { margin-top: 12px; padding: 8px 12px; border-radius: 6px; }
.pill { padding: 1px 8px; border-radius: 10px; color: var(--tone, var(--quiet)); font-weight: 600; white-space: nowrap; }

button, input { font: inherit; color: inherit; background: none; border: 1px solid var(--line); border-radius: 6px; padding: 4px 10px; }
button:enabled, summary { cursor: pointer; }
button:disabled { opacity: 0.4; }
.list > button, th button { border: 0; padding: 0; }
.list > button { color: var(--accent); }
.controls { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; margin-bottom: 6px; }
.controls input { flex: 1 1 160px; max-width: 360px; }
.controls output { margin-left: auto; color: var(--quiet); }
.scroll { overflow-x: auto; }
table { width: 100%; min-width: 640px; border-collapse: collapse; }
th, td { padding: 6px 16px 6px 0; text-align: left; vertical-align: top; }
th { color: var(--quiet); font-weight: 600; white-space: nowrap; }
th[aria-sort=ascending]::after { content: " ↑"; }
th[aria-sort=descending]::after { content: " ↓"; }
td { border-top: 1px solid var(--line); min-width: 12em; }
td.short, td.number { width: 1%; min-width: 0; white-space: nowrap; }
.number, .amount, .bar b { text-align: right; }

.bar { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) 5em; gap: 10px; align-items: center; padding: 2px 0; color: inherit; }
progress { appearance: none; width: 100%; height: 10px; border: 0; background: none; }
progress::-webkit-progress-bar { background: none; }
progress::-webkit-progress-value { min-width: 3px; border-radius: 3px; background: var(--tone, var(--accent)); }
progress::-moz-progress-bar { min-width: 3px; border-radius: 3px; background: var(--tone, var(--accent)); }
#left-out-urls { margin-bottom: 12px; }
.entry { display: flex; gap: 10px; align-items: baseline; padding: 2px 0; }
.entry .name { flex: 1; }
.amount { width: 5em; color: var(--quiet); white-space: nowrap; }
summary.entry::before { content: "▸"; width: 8px; color: var(--quiet); }
[open] > summary.entry::before { content: "▾"; }
details > .list { margin-left: 4px; padding-left: 14px; border-left: 1px solid var(--line); }

figure { margin: 0; }
figcaption { color: var(--quiet); }
.key { margin-left: 14px; color: var(--tone); }
.key::before { content: "■ "; }
svg { display: block; width: 100%; }
svg line { stroke: var(--line); }
svg text { fill: var(--quiet); font-size: 11px; }
svg path { fill: var(--tone); fill-opacity: 0.14; stroke: var(--tone); stroke-width: 1.5; stroke-linejoin: round; }
svg rect { fill: var(--text); opacity: 0; }
svg rect:hover { opacity: 0.08; }
`;

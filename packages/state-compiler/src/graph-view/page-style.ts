export const STYLE = `
:root { color-scheme: light dark; --page: #f3f5f8; --card: #fff; --line: #d3d9e0; --text: #1c2430; --soft: #5d6875;
  --accent: #0b62d6; --picked: #dcebff; --hit: #ffe98a; --fault: #d1242f; --mono: ui-monospace, Menlo, Consolas, monospace; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1319; --card: #1a2029; --line: #333d4a; --text: #e4e9f0; --soft: #98a4b3;
    --accent: #62a5ff; --picked: #1d3a61; --hit: #5e4d06; --fault: #ff7078; }
}
.require { --tone: #6b7a8d; } .watch { --tone: #e07b00; } .onchanges { --tone: #14a05a; }
.onfail { --tone: #e5484d; } .prereq { --tone: #9a5cf0; } .listen { --tone: #0aa2c0; }
.m-file { --tone: #3b82f6; } .m-pkg { --tone: #14a05a; } .m-service { --tone: #e07b00; }
.m-cmd { --tone: #d6409f; } .m-user { --tone: #9a5cf0; } .m-other { --tone: #8492a3; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; height: 100vh; display: flex; flex-direction: column; background: var(--page); color: var(--text);
  font: 14px/1.4 system-ui, sans-serif; }
header { display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center; padding: 9px 16px; background: var(--card);
  border-bottom: 1px solid var(--line); }
h1 { margin: 0; font-size: 16px; }
p { margin: 0; }
#counts, #found, .soft { color: var(--soft); font-size: 12px; }
input, button { font: inherit; color: inherit; background: var(--page); border: 1px solid var(--line); border-radius: 6px; padding: 6px 11px; }
input { flex: 0 1 360px; }
button { cursor: pointer; }
button:hover { border-color: var(--accent); }
.buttons { display: flex; gap: 4px; }
#legend { display: flex; gap: 14px; margin: 0 0 0 auto; padding: 0; list-style: none; font-size: 12px; color: var(--soft); }
#legend li::before { content: ''; display: inline-block; width: 16px; margin-right: 5px; vertical-align: middle; border-top: 3px solid var(--tone); }
main { flex: 1; display: flex; min-height: 0; }
svg { flex: 1; min-width: 0; height: 100%; cursor: grab; user-select: none; touch-action: none; }
.card { fill: var(--card); stroke: var(--line); }
.rule { stroke: var(--line); }
text { fill: var(--text); font-size: 13px; }
.heading { font-size: 18px; font-weight: 700; }
.state { cursor: pointer; }
.state rect { fill: transparent; }
.state circle, marker path { fill: var(--tone); }
.state .function { fill: var(--soft); font-size: 11px; text-anchor: end; }
.state:hover rect, .state.near rect { fill: var(--picked); }
.state.hit rect { fill: var(--hit); }
.state.picked rect { fill: var(--picked); stroke: var(--accent); stroke-width: 2; }
.state.faulty text { fill: var(--fault); font-weight: 700; }
.link { fill: none; stroke: var(--tone); stroke-width: 1.3; opacity: .75; pointer-events: none; }
.link.far { opacity: .42; }
.focused .link { opacity: .1; }
#lit .link { opacity: 1; stroke-width: 2.2; }
.focused .state:not(.picked, .near, .related, .hit) { opacity: .4; }
aside { width: min(480px, 45vw); overflow: auto; padding: 16px; background: var(--card); border-left: 1px solid var(--line); overflow-wrap: anywhere; }
aside h2 { margin: 0; font-size: 17px; }
aside h3 { margin: 18px 0 6px; font-size: 12px; color: var(--soft); }
.close { float: right; padding: 1px 9px; }
.fault { margin-top: 10px; color: var(--fault); }
.jump { display: flex; gap: 8px; align-items: baseline; width: 100%; padding: 3px 6px; border-color: transparent; background: none; text-align: left; }
.jump .soft { margin-left: auto; white-space: nowrap; }
.kind { flex: none; min-width: 78px; color: var(--tone); font-size: 12px; font-weight: 700; }
pre { position: relative; margin: 0; max-height: 42vh; overflow: auto; padding: 8px; background: var(--page); border-radius: 6px; font: 12px/1.5 var(--mono); }
.line { display: block; width: max-content; min-width: 100%; }
.line::before { content: attr(data-number); display: inline-block; width: 4ch; margin-right: 2ch; text-align: right; color: var(--soft); }
.line.own { background: var(--picked); }
`;

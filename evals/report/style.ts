import { Html } from './html.ts';

export const STYLE = new Html(`
:root { color-scheme: light dark; --faint: light-dark(#566873, #9db0bb); --rule: light-dark(#d5dfe5, #2c3f4b);
  --paper: light-dark(#fff, #16242d); --good: light-dark(#146c43, #6fd39b); --bad: light-dark(#b3261e, #ff9a90); }
body { max-width: 68rem; margin: 0 auto; padding: 1rem; font: 15px/1.5 system-ui, sans-serif;
  background: light-dark(#f1f5f7, #0e191f); color: light-dark(#14232e, #e4edf2); }
h1 { margin: 0; } h2 { margin: 1.8rem 0 .5rem; font-size: 1.15rem; } h3 { margin: 1rem 0 .3rem; font-size: 1rem; }
p { margin: .4rem 0; } a { color: inherit; } code, h3, li { overflow-wrap: anywhere; }
.faint, th { color: var(--faint); } .passed, .up { color: var(--good); } .failed, .error, .down { color: var(--bad); }
.skipped { color: var(--faint); }
.tiles { display: flex; flex-wrap: wrap; gap: .6rem; margin: 1rem 0; }
.tiles div { flex: 1 1 9rem; padding: .6rem .8rem; background: var(--paper); border-radius: 6px; }
.tiles b { display: block; font-size: 1.4rem; }
.scrolls { overflow-x: auto; } table { width: 100%; border-collapse: collapse; background: var(--paper); }
th, td { padding: .3rem .6rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
td:first-child { white-space: nowrap; } th { font-weight: 500; }
.scenario { background: var(--paper); border-bottom: 1px solid var(--rule); padding: .4rem .6rem; }
summary { cursor: pointer; }
.scenario > summary { display: grid; grid-template-columns: 4.2rem 2.6rem 3.4rem 1fr; gap: .4rem; }
pre { margin: .2rem 0 .6rem; padding: .4rem .6rem; border-left: 3px solid var(--rule); font-size: 13px;
  white-space: pre-wrap; overflow-wrap: anywhere; }
pre.user, pre.posted { border-color: light-dark(#076a8a, #62c3e0); font: inherit; }
`);

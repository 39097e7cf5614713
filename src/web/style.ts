export const PLAYER_STYLE = `
:root { color-scheme: light dark; --paper: #faf6ee; --card: #fffdf8; --ink: #26211a; --faint: #635a4c; --line: #d8ceba;
  --accent: #1f5673; --good: #23663a; --bad: #a32a20 }
@media (prefers-color-scheme: dark) {
  :root { --paper: #16191d; --card: #1f2329; --ink: #e8e3d8; --faint: #aba597; --line: #3d434c;
    --accent: #8ec5e6; --good: #8fd3a4; --bad: #f2978e }
}
* { box-sizing: border-box }
body { margin: 0; background: var(--paper); color: var(--ink); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
header { display: flex; flex-wrap: wrap; gap: .5rem 1rem; align-items: center; justify-content: space-between;
  padding: .6rem 1.25rem; border-bottom: 1px solid var(--line) }
h1 { margin: 0; font: 600 1.15rem Georgia, serif }
nav, .row { display: flex; flex-wrap: wrap; gap: .4rem; align-items: center }
button, select { font: inherit; color: inherit; background: var(--card); border: 1px solid var(--line); border-radius: .35rem;
  padding: .35rem .8rem; min-height: 2.5rem; cursor: pointer }
button:hover { border-color: var(--accent) }
button:disabled, button[aria-disabled] { color: var(--faint); cursor: default; background: none; border: 1px dashed var(--line) }
button[aria-pressed=false] { color: var(--faint); text-decoration: line-through }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px }
.columns { display: flex; flex-wrap: wrap; gap: 1rem 3rem; justify-content: center; align-items: start; padding: 1.25rem 1.25rem 3rem }
main { flex: 0 1 40rem; min-width: 0 }
aside { flex: 0 1 16rem; padding: .25rem 1rem .75rem; background: var(--card); border: 1px solid var(--line); border-radius: .5rem }
aside:empty, [role=alert]:empty { display: none }
@media (max-width: 62rem) { aside { flex-basis: 40rem } }
article { font: 1.15rem/1.6 Georgia, serif }
article:focus-visible { outline: none }
article h2 { margin: .6em 0 .4em; font-size: 1.5rem; line-height: 1.2; color: var(--accent) }
article p { white-space: pre-line; margin: 0 0 .8em }
article img { display: block; max-width: 100%; max-height: 45vh; margin: 0 auto 1rem; border-radius: .4rem }
.stage { display: grid; margin-bottom: 1rem } .stage img { grid-area: 1 / 1; margin: 0 }
.stage img:not([class]) { width: 100%; object-fit: cover }
.stage .first, .stage .second { align-self: end; max-width: 30%; max-height: min(14rem, 40vh) } .stage .second { justify-self: end }
.stage .shadow { filter: brightness(0) }
.roll, .note { font: .95rem/1.5 system-ui, sans-serif; padding: .35rem .75rem; background: var(--card); border-inline-start: .25rem solid var(--accent) }
.roll.won { border-color: var(--good) } .roll.lost { border-color: var(--bad) }
.foe { color: var(--bad); font-weight: bold }
.ending { text-align: center; font-size: 1.3rem; font-weight: bold; padding: .7rem; border-block: 3px double var(--line) }
.offers { list-style: none; margin: 1rem 0; padding: 0; display: grid; gap: .5rem }
.offers button { width: 100%; text-align: start; padding: .55rem .9rem; display: flex; gap: .7rem }
.offers kbd { font: inherit; color: var(--faint); flex: none; width: 1em }
.offers.actions button { background: none }
small { display: block; color: var(--faint); font-size: .85rem }
.fighter { display: flex; flex-wrap: wrap; gap: 0 .75rem; align-items: center; margin: .3rem 0 }
.fighter img { height: 4rem; border-radius: .3rem }
aside h2 { margin: .8rem 0 .2rem; font-size: .8rem; letter-spacing: .06em; text-transform: uppercase; color: var(--faint) }
aside ul { list-style: none; margin: 0; padding: 0 }
dl { display: grid; grid-template-columns: 1fr auto; margin: 0 } dd { margin: 0; text-align: end; font-variant-numeric: tabular-nums }
[role=alert] { margin: 0 0 1rem; padding: .5rem .8rem; border: 1px solid var(--bad); border-radius: .35rem }
dialog { width: min(34rem, 94vw); color: inherit; background: var(--paper); border: 1px solid var(--line); border-radius: .6rem }
dialog::backdrop { background: #0009 } dialog h2 { margin-top: 0 }
.slot { padding: .4rem 0; border-bottom: 1px solid var(--line) } .slot > div { flex: 1 1 9rem } .slot button { flex: none }
dialog > .row:last-child { margin-top: 1rem }
`;

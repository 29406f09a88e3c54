import { createHash } from 'node:crypto';
import { layOut, SIZES } from './layout.js';
import type { GraphView } from './model.js';
import { SCRIPT } from './page-script.js';
import { STYLE } from './page-style.js';

const digest = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** One page that needs nothing else. The tree's text is in it only as JSON, and reaches the screen as text nodes. */
export function toHtml(view: GraphView): string {
  const data = JSON.stringify({ ...view, ...layOut(view), sizes: SIZES }).replaceAll('<', '\\u003c');
  const policy = [
    "default-src 'none'",
    `script-src ${digest(SCRIPT)}`,
    `style-src ${digest(STYLE)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Requisite graph</title>
<style>${STYLE}</style>
</head>
<body>
<header>
  <div><h1 id="title"></h1><p id="counts"></p></div>
  <input id="search" type="search" placeholder="Search IDs, names, functions and SLS  ( / )" aria-label="Search states" autocomplete="off">
  <output id="found" aria-live="polite"></output>
  <ul id="legend"></ul>
  <div class="buttons">
    <button id="zoom-out" aria-label="Zoom out">−</button><button id="zoom-in" aria-label="Zoom in">+</button><button id="fit">Fit</button>
  </div>
</header>
<main>
  <svg id="canvas" aria-label="States and their requisites"><defs id="arrows"></defs><g id="world"></g></svg>
  <aside id="panel" hidden></aside>
</main>
<script type="application/json" id="data">${data}</script>
<script>${SCRIPT}</script>
</body>
</html>
`;
}

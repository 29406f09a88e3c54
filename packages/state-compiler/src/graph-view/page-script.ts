/** Runs in the browser. It sets text and attributes only, which the page's content policy also enforces. */
export const SCRIPT = String.raw`
'use strict';
const byId = (id) => document.getElementById(id);
const { title, states, links, sources, cards, rows, paths, width, height, sizes } = JSON.parse(byId('data').textContent);
const [canvas, world, panel, search] = ['canvas', 'world', 'panel', 'search'].map(byId);
const MODULES = new Map(Object.entries({ file: 'file', archive: 'file', pkg: 'pkg', pkgrepo: 'pkg', pip: 'pkg',
  service: 'service', cmd: 'cmd', module: 'cmd', user: 'user', group: 'user' }));
const family = (kind) => kind.split('_')[0];
const count = (number, noun) => number + ' ' + noun + (number === 1 ? '' : 's');

function add(parent, tag, attributes = {}, text = '') {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

const ruler = document.createElement('canvas').getContext('2d');
function widthOf(text, font) {
  ruler.font = font + ' system-ui, sans-serif';
  return ruler.measureText(text).width;
}
// IDs in one SLS tend to share their start, so the middle goes first.
function shorten(text, room, font) {
  const letters = Array.from(text);
  let shown = text;
  for (let keep = Math.min(letters.length, 70); keep > 3 && widthOf(shown, font) > room; keep--) {
    const head = Math.floor(keep / 3);
    shown = letters.slice(0, head).join('') + '…' + letters.slice(head - keep).join('');
  }
  return shown;
}

// Drawing
const uses = new Map();
for (const state of states) uses.set(state.function + state.id, (uses.get(state.function + state.id) ?? 0) + 1);
const labelOf = (state) => (uses.get(state.function + state.id) > 1 ? state.id + ': ' + state.name : state.id);

document.title = title + ': requisite graph';
byId('title').textContent = title;
byId('counts').textContent = [count(states.length, 'state'), count(links.length, 'requisite'),
  new Set(states.map((state) => state.sls)).size + ' SLS, in run order'].join(' · ');
for (const kind of new Set(links.map((link) => family(link.kind)))) {
  add(byId('legend'), 'li', { class: kind }, kind);
  const marker = add(byId('arrows'), 'marker', { id: 'to-' + kind, class: kind, viewBox: '0 0 8 8', refX: 8, refY: 4,
    markerWidth: 8, markerHeight: 8, markerUnits: 'userSpaceOnUse', orient: 'auto' });
  add(marker, 'path', { d: 'M0 0L8 4L0 8z' });
}
function drawLink(parent, index) {
  const { from, to, kind } = links[index];
  const far = states[from].sls === states[to].sls ? '' : ' far';
  add(parent, 'path', { class: 'link ' + family(kind) + far, d: paths[index], 'marker-end': 'url(#to-' + family(kind) + ')' });
}
links.forEach((link, index) => drawLink(world, index));
for (const { title, x, y, height } of cards) {
  add(world, 'rect', { class: 'card', x, y, width: sizes.card, height, rx: 8 });
  add(world, 'path', { class: 'rule', d: 'M' + x + ' ' + (y + sizes.heading - 3) + 'h' + sizes.card });
  add(world, 'text', { class: 'heading', x: x + 12, y: y + 22 }, shorten(title, sizes.card - 24, '700 18px'));
}
const shapes = states.map((state, index) => {
  const tone = 'm-' + (MODULES.get(state.function.split('.')[0]) ?? 'other');
  const shape = add(world, 'g', { class: 'state ' + tone + (state.faults.length ? ' faulty' : ''), 'data-index': index,
    transform: 'translate(' + rows[index].x + ' ' + rows[index].y + ')' });
  const fun = shorten(state.function, 130, '11px');
  add(shape, 'title', {}, state.function + ': ' + state.id + (state.name === state.id ? '' : '\n' + state.name));
  add(shape, 'rect', { x: 3, width: sizes.card - 6, height: sizes.row, rx: 5 });
  add(shape, 'circle', { cx: 15, cy: 12, r: 4 });
  const room = sizes.card - 46 - widthOf(fun, '11px');
  add(shape, 'text', { x: 26, y: 16.5 }, shorten(labelOf(state), room, state.faults.length ? '700 13px' : '13px'));
  add(shape, 'text', { class: 'function', x: sizes.card - 10, y: 16 }, fun);
  return shape;
});
const lit = add(world, 'g', { id: 'lit' });

// Pan and zoom
const view = { x: 0, y: 0, scale: 1 };
function move(x, y, scale = view.scale) {
  Object.assign(view, { x, y, scale });
  world.setAttribute('transform', 'translate(' + x + ' ' + y + ') scale(' + scale + ')');
}
function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const ratio = Math.min(3, Math.max(0.04, view.scale * factor)) / view.scale;
  move(x - (x - view.x) * ratio, y - (y - view.y) * ratio, view.scale * ratio);
}
function centre(x, y, scale) {
  move(canvas.clientWidth / 2 - x * scale, canvas.clientHeight / 2 - y * scale, scale);
}
function fit() {
  centre(width / 2, height / 2, Math.min(1.25, canvas.clientWidth / (width + 130), canvas.clientHeight / (height + 50)));
}
function reveal(index) {
  const scale = Math.max(view.scale, 0.9);
  // As near the middle as it can be without showing blank space beside the graph.
  const within = (at, size, room) => (size + 160 < room ? size / 2 : Math.min(size + 80 - room / 2, Math.max(room / 2 - 80, at)));
  centre(within(rows[index].x + sizes.card / 2, width, canvas.clientWidth / scale),
    within(rows[index].y, height, canvas.clientHeight / scale), scale);
}
canvas.addEventListener('wheel', (event) => {
  event.preventDefault();
  const box = canvas.getBoundingClientRect();
  zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.clientX - box.left, event.clientY - box.top);
}, { passive: false });
let drag;
canvas.addEventListener('pointerdown', (event) => {
  if (event.button !== 0) return;
  drag = { x: event.clientX, y: event.clientY, from: { ...view }, on: event.target.closest('.state') };
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener('pointermove', (event) => {
  if (!drag) return;
  const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
  drag.moved ||= Math.hypot(dx, dy) > 4;
  if (drag.moved) move(drag.from.x + dx, drag.from.y + dy);
});
canvas.addEventListener('pointercancel', () => (drag = undefined));
canvas.addEventListener('pointerup', () => {
  if (drag && !drag.moved) {
    const index = drag.on ? Number(drag.on.dataset.index) : undefined;
    pick(index);
    const hidden = index !== undefined && view.x + (rows[index].x + sizes.card) * view.scale > canvas.clientWidth;
    if (hidden || (index !== undefined && view.scale < 0.7)) reveal(index);
  }
  drag = undefined;
});
byId('zoom-in').addEventListener('click', () => zoom(1.3));
byId('zoom-out').addEventListener('click', () => zoom(1 / 1.3));
byId('fit').addEventListener('click', fit);

// Picking a state
const [incoming, outgoing] = [states.map(() => []), states.map(() => [])];
links.forEach((link, index) => {
  incoming[link.to].push(index);
  outgoing[link.from].push(index);
});
let [picked, hits] = [undefined, []];

function reach(start, table, end) {
  const seen = new Set([start]);
  for (const state of seen) for (const link of table[state]) seen.add(links[link][end]);
  return seen;
}
function pick(index) {
  picked = index;
  const own = index === undefined ? [] : [...incoming[index], ...outgoing[index]];
  const near = new Set(own.flatMap((link) => [links[link].from, links[link].to]));
  const related = new Set(index === undefined ? [] : [...reach(index, incoming, 'from'), ...reach(index, outgoing, 'to')]);
  shapes.forEach((shape, at) => {
    shape.classList.toggle('picked', at === index);
    shape.classList.toggle('near', near.has(at));
    shape.classList.toggle('related', related.has(at));
  });
  lit.replaceChildren();
  for (const link of own) drawLink(lit, link);
  world.classList.toggle('focused', index !== undefined || hits.length > 0);
  panel.replaceChildren();
  panel.hidden = index === undefined && hits.length === 0;
  if (index !== undefined) describe(index);
  else list('Matches', hits.map((hit) => [hit]));
}
function list(heading, items) {
  if (items.length > 0) add(panel, 'h3', {}, heading);
  for (const [index, kind] of items) {
    const button = add(panel, 'button', { class: 'jump' });
    if (kind) add(button, 'span', { class: 'kind ' + family(kind) }, kind);
    add(button, 'span', {}, labelOf(states[index]));
    add(button, 'span', { class: 'soft' }, states[index].function);
    button.addEventListener('click', () => jump(index));
  }
}
function jump(index) {
  pick(index);
  reveal(index);
}
function describe(index) {
  const state = states[index];
  add(panel, 'button', { class: 'close', 'aria-label': 'Close' }, '×').addEventListener('click', () => pick());
  add(panel, 'h2', {}, state.id);
  add(panel, 'p', { class: 'soft' }, [state.function, state.sls, 'step ' + (index + 1) + ' of ' + states.length].join(' · '));
  for (const fault of state.faults) add(panel, 'p', { class: 'fault' }, fault);
  if (state.source) showSource(state.source);
  list('Runs after', incoming[index].map((link) => [links[link].from, links[link].kind]));
  list('Runs before', outgoing[index].map((link) => [links[link].to, links[link].kind]));
  add(panel, 'h3', {}, 'Rendered arguments');
  add(panel, 'pre', {}, state.arguments);
  panel.scrollTop = 0;
}
function showSource({ file, from, to }) {
  add(panel, 'h3', {}, sources[file].file + ':' + from);
  const code = add(panel, 'pre', { id: 'source' });
  const lines = sources[file].text.trimEnd().split('\n').map((text, at) =>
    add(code, 'span', { class: at + 1 >= from && at < to ? 'line own' : 'line', 'data-number': at + 1 }, text + '\n'));
  code.scrollTop = (lines[from - 1]?.offsetTop ?? 0) - 60;
}

// Search
const haystacks = states.map((state) => [state.id, state.name, state.function, state.sls].join(' ').toLowerCase());
search.addEventListener('input', () => {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = haystacks.map((text) => words.length > 0 && words.every((word) => text.includes(word)));
  shapes.forEach((shape, index) => shape.classList.toggle('hit', found[index]));
  hits = [...found.keys()].filter((index) => found[index]);
  byId('found').textContent = words.length > 0 ? hits.length + ' found' : '';
  pick();
});
search.addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && hits.length > 0) jump(hits[(hits.indexOf(picked) + 1) % hits.length]);
});
document.addEventListener('keydown', (event) => {
  if (event.key === 'Escape') pick();
  if (event.key !== '/' || event.target === search) return;
  event.preventDefault();
  search.focus();
});
fit();
`;

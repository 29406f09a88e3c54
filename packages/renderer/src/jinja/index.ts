export { renderJinja } from './render.js';

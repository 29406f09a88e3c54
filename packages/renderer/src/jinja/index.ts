export { renderJinja, standardVariables } from './render.js';

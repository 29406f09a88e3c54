export { startApi } from './server.js';
export { loadApiConfig } from './settings.js';

export { startApi } from './server.js';
export { loadApiConfig, readSettings as readApiSettings } from './settings.js';

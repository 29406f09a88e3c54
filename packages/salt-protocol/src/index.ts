export { generateSaltKeyPems } from './wire/key-files.js';

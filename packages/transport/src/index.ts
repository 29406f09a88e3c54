export { fingerprint } from './crypto/pem.js';
export { generateKeyPems } from './pki.js';

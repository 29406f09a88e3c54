export { SaltCipher } from './wire/cipher.js';
export * from './wire/key-files.js';
export { pack } from './wire/pack.js';
export * from './wire/rsa.js';
export { frame, FrameReader } from './wire/tcp-frames.js';
export { bytesOf, unpack } from './wire/unpack.js';
export { signX931, verifyX931 } from './wire/x931.js';

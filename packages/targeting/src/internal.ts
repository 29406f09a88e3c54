export { compileMatcher, listRanges, type Matcher } from './matcher.js';
export { type Subject, TARGET_TYPES, TargetError, type TargetType } from './types.js';

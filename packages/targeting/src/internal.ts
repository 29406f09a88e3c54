export { compileMatcher, listRanges, type Matcher, type MatcherOptions } from './matcher.js';
export { type Subject, TARGET_TYPES, TargetError, type TargetType } from './types.js';

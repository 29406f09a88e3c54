export { explainPillar } from './pillar.js';
export { renderStages } from './render.js';
export { explainState } from './state.js';
export { type Answer, type Inquiry, SECRET_FLAGS } from './subject.js';
export { explainTarget } from './target.js';

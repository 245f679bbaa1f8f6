// The one list of features. To drop one, delete its line and its folder.
export { blockPages } from '../features/blockPages/index.js';
export { cluster } from '../features/cluster/index.js';
export { content } from '../features/content/index.js';
export { duplicates } from '../features/duplicates/index.js';
export { lists } from '../features/lists/index.js';
export { login } from '../features/login/index.js';
export { refresh } from '../features/refresh/index.js';
export { render } from '../features/render/index.js';
export { sessionIds } from '../features/sessionIds/index.js';
export { traps } from '../features/traps/index.js';

export type * from './api/events.js';
export type * from './api/page.js';
export type * from './api/plugin.js';
export type * from './api/records.js';
export type * from './api/rule.js';
export type * from './api/schema.js';
export type * from './api/throttle.js';
export { ConfigError } from './errors.js';

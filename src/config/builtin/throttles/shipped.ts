import type { Throttle } from '../../../api/throttle.js';
import { adaptive } from './adaptive.js';
import { distributedLoad } from './distributedLoad.js';
import { simultaneousUsers } from './simultaneousUsers.js';

export const SHIPPED_THROTTLES = [adaptive, distributedLoad, simultaneousUsers] as Throttle[];

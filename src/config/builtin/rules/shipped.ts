import type { Rule } from '../../../api/rule.js';
import * as paths from './paths.js';
import * as patterns from './patterns.js';
import * as queries from './queries.js';
import * as scope from './scope.js';

export const SHIPPED_RULES = [scope, paths, queries, patterns].flatMap((rules) => Object.values(rules)) as Rule[];

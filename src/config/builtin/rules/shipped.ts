import type { Rule } from '../../../api/rule.js';
import * as paths from './paths.js';
import * as patterns from './patterns.js';
import * as queries from './queries.js';
import * as scope from './scope.js';
import * as within from './within.js';

export const SHIPPED_RULES = [scope, paths, queries, patterns, within].flatMap((rules) =>
  Object.values(rules),
) as Rule[];

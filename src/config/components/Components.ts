import type { UntypedConfig } from '../../api/schema.js';
import type { Throttle } from '../../api/throttle.js';
import { SHIPPED_THROTTLES } from '../builtin/throttles/shipped.js';
import type { ComponentSpec, Settings } from '../settings.js';
import { loadRule, loadThrottle } from './loadComponent.js';
import type { LoadedRule } from './runRules.js';

export interface LoadedThrottle {
  throttle: Throttle;
  config: UntypedConfig;
}

/** Every rule and throttle of a configuration, loaded and checked before the first request. */
export class Components {
  readonly #rules = new Map<ComponentSpec, LoadedRule>();
  readonly #throttles = new Map<ComponentSpec, LoadedThrottle>();

  static async load({ rules, siteComponents }: Settings): Promise<Components> {
    const components = new Components();
    for (const spec of [...rules.spider, ...rules.parser, ...siteComponents.rules]) {
      components.#rules.set(spec, await loadRule(spec));
    }
    for (const spec of siteComponents.throttles) {
      components.#throttles.set(spec, await loadThrottle(spec, SHIPPED_THROTTLES));
    }
    return components;
  }

  rules(specs: ComponentSpec[]): LoadedRule[] {
    return specs.map((spec) => this.#rules.get(spec) as LoadedRule);
  }

  throttle(spec: ComponentSpec): LoadedThrottle {
    return this.#throttles.get(spec) as LoadedThrottle;
  }
}

import type { EventFilter, EventType, SpiderEvent } from '../../../api/events.js';

const ERRORS = new Set<EventType>([
  'ResourceFetchError',
  'RobotsTXTFetchError',
  'MalformedURLFound',
  'MalformedBaseURLFound',
]);

function isError(event: SpiderEvent): boolean {
  return ERRORS.has(event.type) || (event.type === 'ResourceParsed' && event.resource.state === 'PARSE_ERROR');
}

export const SHIPPED_FILTERS: EventFilter[] = [
  { name: 'AllowAll', accept: (): boolean => true },
  { name: 'AllowNone', accept: (): boolean => false },
  { name: 'ErrorsOnly', accept: isError },
  { name: 'NonErrorsOnly', accept: (event): boolean => !isError(event) },
];

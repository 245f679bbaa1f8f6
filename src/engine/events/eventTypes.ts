import type { EventType } from '../../api/events.js';
import type { EventGroup } from '../../config/settings.js';

export const GROUP_OF: Readonly<Record<EventType, EventGroup>> = {
  SpideringStarted: 'engine',
  SpideringSummary: 'engine',
  SpideringStopped: 'engine',
  ThreadPoolMonitor: 'monitoring',
  SchedulerMonitor: 'monitoring',
  SiteDiscovered: 'spider',
  FolderDiscovered: 'spider',
  RobotsTXTFetched: 'spider',
  RobotsTXTMissing: 'spider',
  RobotsTXTFetchError: 'spider',
  RobotsTXTSkipped: 'spider',
  UserAgentObeyed: 'spider',
  ResourceDiscovered: 'spider',
  ResourceReferenceDiscovered: 'spider',
  ResourceFetched: 'spider',
  ResourceFetchError: 'spider',
  ResourceForbidden: 'spider',
  ResourceIgnoredForFetching: 'spider',
  ResourceIgnoredForParsing: 'spider',
  ResourceParsed: 'spider',
  MalformedURLFound: 'spider',
  MalformedBaseURLFound: 'spider',
  EMailAddressDiscovered: 'spider',
  EMailAddressReferenceDiscovered: 'spider',
  RecordEmitted: 'spider',
};

export const EVENT_TYPES: readonly EventType[] = Object.freeze(Object.keys(GROUP_OF) as EventType[]);

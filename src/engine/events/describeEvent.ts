import type { SpiderEvent } from '../../api/events.js';
import type { Resource } from '../../api/records.js';
import { printable } from '../../model/printable.js';

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

function outcomeOf({ url, status, redirectTo, reason }: Resource): string {
  return [status, url, redirectTo && `-> ${redirectTo}`, reason && `(${reason})`].filter(Boolean).join(' ');
}

function detailOf(event: SpiderEvent): string {
  switch (event.type) {
    case 'SpideringStarted':
      return `${event.baseUrl} (${event.mode})`;
    case 'SpideringSummary': {
      const { outcome, known, visited, fetchErrors, parseErrors } = event.summary;
      return `${outcome}: ${known} known, ${visited} visited, ${fetchErrors + parseErrors} errors`;
    }
    case 'SpideringStopped':
      return '';
    case 'ThreadPoolMonitor':
      return `${event.name} (${event.size}): ${percent(event.busy)} busy, ${percent(event.blocked)} blocked, ${percent(event.idle)} idle`;
    case 'SchedulerMonitor':
      return `${event.waiting} waiting, ${event.running} running, ${event.done} done`;
    case 'FolderDiscovered':
      return event.folder;
    case 'RobotsTXTFetchError':
      return `${event.site.origin} (${event.reason})`;
    case 'UserAgentObeyed':
      return `${event.site.origin} ${event.userAgent}`;
    case 'ResourceDiscovered':
      return event.resource.url;
    case 'ResourceReferenceDiscovered':
      return `${event.resource.url} -> ${event.to}`;
    case 'MalformedURLFound':
    case 'MalformedBaseURLFound':
      return `${event.resource.url} -> ${event.href}`;
    case 'EMailAddressDiscovered':
      return event.address;
    case 'EMailAddressReferenceDiscovered':
      return `${event.resource.url} -> ${event.address}`;
    case 'RecordEmitted':
      return `${event.resource.url} ${event.collection}`;
    default:
      return 'site' in event ? event.site.origin : outcomeOf(event.resource);
  }
}

/** One line for people, which starts with the event's type and holds no control characters. */
export function describeEvent(event: SpiderEvent): string {
  return printable(`${event.type} ${detailOf(event)}`.trimEnd());
}

import { codeOf, messageOf } from '../api/errors.js';
import type { FetchFault } from '../model/fetching.js';
import type { Reason } from '../model/Reason.js';
import { because, wordsOf } from '../model/reasons.js';

/** A failure whose cause is known where it is thrown. */
export class Fault extends Error {
  constructor(
    readonly kind: FetchFault['cause'],
    readonly reason: Reason,
    readonly retryable: boolean = false,
  ) {
    super(wordsOf(reason));
  }
}

const CERTIFICATE = /CERT|^UNABLE_TO_|^INVALID_(CA|PURPOSE)$|^HOSTNAME_MISMATCH$|^PATH_LENGTH_EXCEEDED$/;

function explain(error: unknown): Fault {
  if (error instanceof Fault) return error;
  const code = codeOf(error) ?? '';
  const message = messageOf(error).trim();
  const { syscall, hostname = '', reason } = error as { syscall?: string; hostname?: string; reason?: string };
  if (code === 'ENOTFOUND' || code === 'ENODATA') return new Fault('dns', because('noHost', hostname, code));
  if (syscall === 'getaddrinfo') return new Fault('dns', because('dnsFailed', hostname, code), true);
  if (code === 'ECONNREFUSED') return new Fault('refused', because('refused', message), true);
  if (code === 'UND_ERR_CONNECT_TIMEOUT') return new Fault('timeout', because('connectTimeout'), true);
  if (code === 'ETIMEDOUT') return new Fault('timeout', because('socketTimeout', message), true);
  if (CERTIFICATE.test(code)) {
    return new Fault('tls', because('untrusted', message));
  }
  if (/^ERR_(SSL|TLS|OSSL)_|^EPROTO$/.test(code)) return new Fault('tls', because('tlsFailed', reason ?? message));
  if (code === 'UND_ERR_HEADERS_OVERFLOW' || code === 'HPE_HEADER_OVERFLOW')
    return new Fault('size', because('largeHeaders'));
  if (code === 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH') {
    return new Fault('connection', because('shortBody'), true);
  }
  if (code === 'UND_ERR_INVALID_ARG') return new Fault('protocol', because('badRequest', message));
  if (code.startsWith('HPE_') && reason && !code.includes('EOF'))
    return new Fault('protocol', because('badResponse', reason));
  if ((error as Error).name === 'HTTPParserError' && !message.includes('EOF'))
    return new Fault('protocol', because('text', message));
  return new Fault('connection', because('connectionFailed', message), true);
}

export function faultOf(error: unknown, timeMs: number): FetchFault {
  const { kind, reason, retryable } = explain(error);
  return { cause: kind, reason, retryable, timeMs };
}

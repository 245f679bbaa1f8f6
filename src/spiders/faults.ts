import { codeOf, messageOf } from '../api/errors.js';
import type { FetchFault } from '../model/fetching.js';
import type { Reason } from '../model/Reason.js';
import { because, wordsOf } from '../model/reasons.js';

/** An error whose cause is known where it is thrown. `faultOf` turns any error into a request's result. */
export class FetchError extends Error {
  constructor(
    readonly kind: FetchFault['cause'],
    readonly reason: Reason,
    readonly retryable: boolean = false,
  ) {
    super(wordsOf(reason));
  }
}

const CERTIFICATE = /CERT|^UNABLE_TO_|^INVALID_(CA|PURPOSE)$|^HOSTNAME_MISMATCH$|^PATH_LENGTH_EXCEEDED$/;

function explain(error: unknown): FetchError {
  if (error instanceof FetchError) return error;
  const code = codeOf(error) ?? '';
  const message = messageOf(error).trim();
  const { syscall, hostname = '', reason } = error as { syscall?: string; hostname?: string; reason?: string };
  if (code === 'ENOTFOUND' || code === 'ENODATA') return new FetchError('dns', because('noHost', hostname, code));
  if (syscall === 'getaddrinfo') return new FetchError('dns', because('dnsFailed', hostname, code), true);
  if (code === 'ECONNREFUSED') return new FetchError('refused', because('refused', message), true);
  if (code === 'UND_ERR_CONNECT_TIMEOUT') return new FetchError('timeout', because('connectTimeout'), true);
  if (code === 'ETIMEDOUT') return new FetchError('timeout', because('socketTimeout', message), true);
  if (CERTIFICATE.test(code)) {
    return new FetchError('tls', because('untrusted', message));
  }
  if (/^ERR_(SSL|TLS|OSSL)_|^EPROTO$/.test(code)) return new FetchError('tls', because('tlsFailed', reason ?? message));
  if (code === 'UND_ERR_HEADERS_OVERFLOW' || code === 'HPE_HEADER_OVERFLOW')
    return new FetchError('size', because('largeHeaders'));
  if (code === 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH') {
    return new FetchError('connection', because('shortBody'), true);
  }
  if (code === 'UND_ERR_INVALID_ARG') return new FetchError('protocol', because('badRequest', message));
  if (code.startsWith('HPE_') && reason && !code.includes('EOF'))
    return new FetchError('protocol', because('badResponse', reason));
  if ((error as Error).name === 'HTTPParserError' && !message.includes('EOF'))
    return new FetchError('protocol', because('text', message));
  return new FetchError('connection', because('connectionFailed', message), true);
}

export function faultOf(error: unknown, timeMs: number): FetchFault {
  const { kind, reason, retryable } = explain(error);
  return { cause: kind, reason, retryable, timeMs };
}

import { codeOf, messageOf } from '../api/errors.js';
import type { FetchFault } from '../model/fetching.js';

/** A failure whose cause is known where it is thrown. */
export class Fault extends Error {
  constructor(
    readonly kind: FetchFault['cause'],
    reason: string,
    readonly retryable: boolean = false,
  ) {
    super(reason);
  }
}

const CERTIFICATE = /CERT|^UNABLE_TO_|^INVALID_(CA|PURPOSE)$|^HOSTNAME_MISMATCH$|^PATH_LENGTH_EXCEEDED$/;

function explain(error: unknown): Fault {
  if (error instanceof Fault) return error;
  const code = codeOf(error) ?? '';
  const message = messageOf(error).trim();
  const { syscall, hostname, reason } = error as { syscall?: string; hostname?: string; reason?: string };
  if (code === 'ENOTFOUND' || code === 'ENODATA') return new Fault('dns', `no such host: ${hostname} (${code})`);
  if (syscall === 'getaddrinfo') return new Fault('dns', `the DNS lookup of ${hostname} failed (${code})`, true);
  if (code === 'ECONNREFUSED') return new Fault('refused', `connection refused (${message})`, true);
  if (code === 'UND_ERR_CONNECT_TIMEOUT') return new Fault('timeout', 'timed out: no connection (site.timeout)', true);
  if (code === 'ETIMEDOUT') return new Fault('timeout', `the connection timed out (${message})`, true);
  if (CERTIFICATE.test(code)) {
    return new Fault('tls', `the certificate is not trusted: ${message} (see site.tls.ca and site.tls.verify)`);
  }
  if (/^ERR_(SSL|TLS|OSSL)_|^EPROTO$/.test(code)) return new Fault('tls', `TLS failed: ${reason ?? message}`);
  if (code === 'UND_ERR_HEADERS_OVERFLOW' || code === 'HPE_HEADER_OVERFLOW')
    return new Fault('size', 'the response has more than 64 KiB of headers');
  if (code === 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH') {
    return new Fault('connection', 'the connection closed before the end of the body (Content-Length)', true);
  }
  if (code === 'UND_ERR_INVALID_ARG') return new Fault('protocol', `the request cannot be sent: ${message}`);
  if (code.startsWith('HPE_') && reason && !code.includes('EOF'))
    return new Fault('protocol', `the answer is not valid HTTP: ${reason}`);
  if ((error as Error).name === 'HTTPParserError' && !message.includes('EOF')) return new Fault('protocol', message);
  return new Fault('connection', `the connection failed: ${message}`, true);
}

export function faultOf(error: unknown, timeMs: number): FetchFault {
  const { kind, message, retryable } = explain(error);
  return { cause: kind, reason: message, retryable, timeMs };
}

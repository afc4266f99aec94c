import { PlatformError } from './platform.ts';

export const CALL_TIMEOUT_MS = 15_000;
const NO_HANDSHAKE = /CERT|^UNABLE_TO_VERIFY_LEAF_SIGNATURE$|^ERR_SSL_WRONG_VERSION_NUMBER$|^UND_ERR_CONNECT_TIMEOUT$/;

function isUnderDomain(url: URL, domains: string[]): boolean {
  return url.protocol === 'https:' && domains.some((domain) => `.${url.host}`.endsWith(`.${domain}`));
}

/** Trusts https addresses on the domains and their subdomains, and any address on the origins. */
export function trusting(domains: string[], origins: string[]): (address: string) => boolean {
  const trusted = new Set(origins.map((origin) => new URL(origin).origin));
  return (address) => {
    if (!URL.canParse(address)) return false;
    const url = new URL(address);
    if (url.username || url.password || !/^https?:$/.test(url.protocol)) return false;
    return trusted.has(url.origin) || isUnderDomain(url, domains);
  };
}

/** An `AggregateError` holds a failed connection for each of a host's addresses. */
function rootOf(error: Error): NodeJS.ErrnoException {
  const cause = error instanceof AggregateError ? error.errors[0] : error.cause;
  return cause instanceof Error ? rootOf(cause) : error;
}

/** `down` only where no byte of the request can have left, since a call that is `down` is made again. */
export function networkFailure(error: Error): PlatformError {
  const { code, name, syscall, message } = rootOf(error);
  const isRefusedByProxy = message.startsWith('Proxy response');
  const reason = isRefusedByProxy ? message : typeof code === 'string' ? code : name;
  const neverLeft = isRefusedByProxy || syscall === 'connect' || syscall === 'getaddrinfo' || NO_HANDSHAKE.test(reason);
  return new PlatformError(neverLeft ? 'down' : 'unanswered', `no response (${reason})`);
}

export function statusFailure({ status, headers }: Response): PlatformError {
  const message = `HTTP ${status}`;
  if (status === 429) return new PlatformError('busy', message, Number(headers.get('retry-after')) * 1000 || 0);
  return new PlatformError(status >= 500 ? 'down' : 'refused', message);
}

/** One request, with a time limit. A redirect is not followed, because only the first address has been checked. */
export function fetchOnce(url: string, init: RequestInit = {}): Promise<Response> {
  return fetch(url, { ...init, redirect: 'manual', signal: AbortSignal.timeout(CALL_TIMEOUT_MS) }).catch((error) => {
    throw networkFailure(error);
  });
}

export function fetchTrusted(isTrusted: (url: string) => boolean, url: string, init?: RequestInit): Promise<Response> {
  return isTrusted(url) ? fetchOnce(url, init) : Promise.reject(new PlatformError('refused', 'untrusted host'));
}

import type { ErrorRequestHandler, NextFunction, Request, RequestHandler, Response } from 'express';
import type { Logger } from 'pino';
import { assetPath } from '../../core/assets.ts';
import type { Backbone } from '../../core/backbone.ts';

const POLICY = [
  "default-src 'none'",
  "style-src 'self'",
  "script-src 'self'",
  "connect-src 'self'",
  "img-src 'self' data:",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Sign-in and download addresses are secrets, so they are neither cached nor passed on as a referrer. */
export function guardPage<Params>(_request: Request<Params>, response: Response, next: NextFunction): void {
  response.set({
    'content-security-policy': POLICY,
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'same-origin',
    'cache-control': 'no-store',
    'x-robots-tag': 'noindex',
  });
  next();
}

/** Commands to Redis wait out an outage, which a browser should not have to. */
export function needsRedis({ redis }: Backbone): RequestHandler {
  return (_request, response, next) => {
    if (redis.status === 'ready') next();
    else response.status(503).type('text').send('Shippy cannot reach its storage. Try again in a minute.');
  };
}

export function pageFile(name: string): RequestHandler[] {
  return [guardPage, (_request, response) => response.sendFile(name, { root: assetPath('bots/web/page') })];
}

/** Express's own error page shows a stack trace. */
export function plainErrors(log: Logger): ErrorRequestHandler {
  return (err, _request, response, next) => {
    if (response.headersSent) return next(err);
    const isCallersFault = err.status >= 400 && err.status < 500;
    if (!isCallersFault) log.error({ err }, 'a request failed');
    response.sendStatus(isCallersFault ? err.status : 500);
  };
}

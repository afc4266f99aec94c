import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express, { type Express, type RequestHandler } from 'express';
import { SetupError } from '../core/settings.ts';
import type { Lifetime } from './lifetime.ts';

/** Longer than a load balancer's usual 60 s, or it would send requests down a connection that is being closed. */
const KEEP_ALIVE_MS = 75_000;

export interface Listening {
  app: Express;
  port: number;
}

export async function listen(lifetime: Lifetime, setting: string, port: number, host?: string): Promise<Listening> {
  const app = express().disable('x-powered-by').set('env', 'production');
  const server = host ? app.listen(port, host) : app.listen(port);
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  await once(server, 'listening').catch((cause: NodeJS.ErrnoException) => {
    throw new SetupError(`${setting} ${port} cannot be used (${cause.code}). Set ${setting} to a free port.`, {
      cause,
    });
  });
  lifetime.defer(() => server.close().closeAllConnections());
  return { app, port: (server.address() as AddressInfo).port };
}

/** `/healthz` says that the process runs, and `/readyz` that it can do its work. */
export function health(isReady: () => boolean): RequestHandler {
  return express
    .Router()
    .get('/healthz', (_request, response) => response.type('text').send('ok'))
    .get('/readyz', (_request, response) => {
      const ready = isReady();
      response
        .status(ready ? 200 : 503)
        .type('text')
        .send(ready ? 'ready' : 'not ready');
    });
}

/** Keeps other sites' pages, and names rebound to 127.0.0.1, away from a server that asks for no sign-in. */
export function loopbackOnly(port: number): RequestHandler {
  const hosts = [`127.0.0.1:${port}`, `localhost:${port}`];
  return ({ headers: { host = '', origin } }, response, next) => {
    if (hosts.includes(host) && (origin === undefined || origin === `http://${host}`)) return next();
    response.status(403).type('text').send(`The demo answers only at http://${hosts[0]}.`);
  };
}

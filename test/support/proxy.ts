import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from './worker.ts';

const [USER, PASSWORD] = ['shippy', 'p@ss:word/1'];
const DOMAIN = 'agency.test';

async function privateCertificate() {
  const folder = await temporaryFolder();
  const [keyFile, certFile] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=${DOMAIN}`;
  const names = ['-addext', `subjectAltName=DNS:*.${DOMAIN}`];
  await promisify(execFile)('openssl', [...request.split(' '), ...names, '-keyout', keyFile, '-out', certFile]);
  return { certFile, key: await readFile(keyFile), cert: await readFile(certFile) };
}

/**
 * An agency's proxy, on loopback. It wants a password, and shows a certificate of its own for what it publishes.
 * Nothing else knows those names, so a client that goes round it, or does not trust it, reaches nothing.
 */
export async function startProxy() {
  const { certFile, ...certificate } = await privateCertificate();
  const published = new Map();
  /** The names that a client has got through to. */
  const reached = new Set();
  const sockets = new Set();

  const proxy = createServer().on('connect', ({ url, headers }, client) => {
    sockets.add(client.on('error', () => {}));
    if (headers['proxy-authorization'] !== `Basic ${btoa(`${USER}:${PASSWORD}`)}`) {
      return client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    }
    const { name, target } = published.get(url) ?? {};
    if (!target) return client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
    const relay = (socket) => {
      reached.add(name);
      pipeline(socket, connect(Number(target.port), '127.0.0.1'), socket, () => {});
    };
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    if (target.protocol === 'https:') relay(client);
    else createTlsServer(certificate, relay).emit('connection', client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });

  return {
    reached,
    environment: {
      HTTPS_PROXY: `http://${USER}:${encodeURIComponent(PASSWORD)}@127.0.0.1:${proxy.address().port}`,
      NODE_EXTRA_CA_CERTS: certFile,
    },
    /** The https address of a server on loopback. One that has TLS already keeps its own certificate. */
    publish(name, address) {
      const target = new URL(address);
      published.set(`${name}.${DOMAIN}:443`, { name, target });
      return address.replace(target.origin, `https://${name}.${DOMAIN}`);
    },
  };
}

import { once } from 'node:events';
import { connect } from 'node:http2';
import type { Duplex } from 'node:stream';
import { HTTP2_OPTIONS } from '../core/task.ts';

export interface BrokerReply {
  status: number;
  body: Buffer;
}

/** Sends one request to the broker, the only thing outside the sandbox that can be reached. */
export type Send = (method: 'GET' | 'POST' | 'PUT', path: string, body?: Uint8Array | string) => Promise<BrokerReply>;

export function openChannel(stdio: Duplex, onClose: () => void): Send {
  const session = connect('http://broker', { ...HTTP2_OPTIONS, createConnection: () => stdio });
  session.on('connect', () => session.setLocalWindowSize(HTTP2_OPTIONS.settings.initialWindowSize));
  session.on('close', onClose).on('error', onClose);
  return async (method, path, body) => {
    const stream = session.request({ ':method': method, ':path': path }, { endStream: false });
    stream.end(body);
    const [{ ':status': status }] = await once(stream, 'response');
    return { status, body: Buffer.concat(await stream.toArray()) };
  };
}

export function postJson(send: Send, path: string, value: unknown): Promise<BrokerReply> {
  return send('POST', path, JSON.stringify(value));
}

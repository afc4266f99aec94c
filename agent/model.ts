import { ROUTES } from '../core/task.ts';
import { postJson, type Send } from './channel.ts';
import type { Model } from './loop.ts';

/** The model behind the broker, which streams, retries, and sets the key, the model and its token limit. */
export function brokeredModel(send: Send): Model {
  return async (request) => {
    const { status, body } = await postJson(send, ROUTES.model, request);
    if (status !== 200) throw Object.assign(new Error(body.toString()), { status });
    return JSON.parse(body.toString());
  };
}

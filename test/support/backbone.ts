import { randomBytes, randomUUID } from 'node:crypto';
import { inject, onTestFinished } from 'vitest';
import { connectBackbone } from '../../core/backbone.ts';
import { createLog } from '../../core/log.ts';
import { readSettings, sharedSettings } from '../../core/settings.ts';

/** Settings for a deployment of its own on the test run's Redis. */
export function testEnvironment(overrides = {}) {
  return {
    REDIS_URL: inject('redisUrl'),
    SHIPPY_SECRET_KEY: randomBytes(32).toString('base64'),
    SHIPPY_NAMESPACE: `test-${randomUUID()}`,
    PORT: '0',
    PUBLIC_URL: 'https://shippy.example',
    LOG_LEVEL: process.env.LOG_LEVEL ?? 'silent',
    ...overrides,
  };
}

/** A backbone that closes when the test ends. Two made from one environment are two processes of one deployment. */
export function testBackbone(environment = testEnvironment()) {
  const settings = readSettings(sharedSettings, environment);
  const backbone = connectBackbone(settings, createLog(settings.LOG_LEVEL));
  onTestFinished(() => backbone.close());
  return backbone;
}

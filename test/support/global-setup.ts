import { startLocalRedis } from '../../shippy/local-redis.ts';

export default async function setup(project) {
  const redis = await startLocalRedis();
  project.provide('redisUrl', redis.url);
  return () => redis.stop();
}

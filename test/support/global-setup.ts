import { startLocalRedis } from '../../shippy/local-redis.ts';
import { obtainProgram } from '../../shippy/programs.ts';

export default async function setup(project) {
  // `shippy serve` and `doctor` use a fetched bubblewrap, but fetch none.
  await obtainProgram('bubblewrap');
  const redis = await startLocalRedis();
  project.provide('redisUrl', redis.url);
  return () => redis.stop();
}

import { homedir } from 'node:os';
import { join } from 'node:path';

/** What each setting is when the environment leaves it out. */
export const DEFAULTS = {
  SKYLIGHT_API_URL: 'https://api.skylight.earth/graphql',
  SKYLIGHT_APP_URL: 'https://sc-production.skylight.earth',
  GFW_API_URL: 'https://gateway.api.globalfishingwatch.org/v3/',
  SHIPPY_DATA_DIR: join(homedir(), '.shippy'),
} as const;

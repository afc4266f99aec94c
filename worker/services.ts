import type { Backbone } from '../core/backbone.ts';
import type { SharedSettings } from '../core/settings.ts';
import type { Accounts } from './accounts/accounts.ts';
import type { SignIn } from './accounts/sign-in.ts';
import type { Timetable } from './briefs/timetable.ts';
import type { Bundle } from './bundle.ts';
import type { Metrics } from './metrics.ts';
import type { Pool } from './sandboxes/pool.ts';
import type { Halts } from './sessions/halts.ts';
import type { Maps } from './sessions/maps.ts';
import type { WorkerSettings } from './settings.ts';

/** The worker's long-lived parts. `service.ts` wires them; everything else is handed them. */
export interface Services {
  backbone: Backbone;
  settings: SharedSettings & WorkerSettings;
  bundle: Bundle;
  pool: Pool;
  accounts: Accounts;
  signIn: SignIn;
  halts: Halts;
  maps: Maps;
  metrics: Metrics;
  timetable: Timetable;
  /** The clock of questions and schedules. Locks, expiry and rate limits use the machine's. */
  now(): Date;
}

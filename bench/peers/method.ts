// What Shippy and the peers are measured alike by.

export const IDLE_SESSIONS = 10;
/** Before a reading of memory or a run of follow-ups, so that what a start leaves to do is done. */
export const REST_MS = 15_000;
export const UNRECORDED_TURNS = 3;
export const FOLLOW_UPS = 20;

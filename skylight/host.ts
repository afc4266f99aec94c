/**
 * One named, read-only operation on an upstream (`skylight`, `boundaries`, `gfw`), with JSON in and out.
 * A terminal answers it directly; a sandbox forwards it to the broker. Rejects with a `SkylightError`.
 */
export type UpstreamCall = (
  upstream: string,
  operation: string,
  input: unknown,
  signal?: AbortSignal,
) => Promise<unknown>;

/** How many requests an upstream has in flight at most. */
export const MAX_IN_FLIGHT = 8;

/** One upstream's side of an `UpstreamCall`. */
export type Upstream = (operation: string, input: unknown, signal?: AbortSignal) => Promise<unknown>;

export interface Files {
  read(name: string): Promise<Uint8Array>;
  /** Returns the name under which `read` finds the file again. */
  write(name: string, content: Uint8Array | string): Promise<string>;
  /** The same, for a host that can take a file without all of it being in memory at once. */
  writeInParts?(name: string, parts: Iterable<string>): Promise<string>;
}

/** All that a command may touch. The terminal and the sandbox each provide one, and run the same commands. */
export interface Host {
  call: UpstreamCall;
  files: Files;
  now(): Date;
  /** The IANA zone used when a command has no `--tz`. */
  timeZone: string;
  /** The host of deep links. */
  appUrl: string;
  /** The boundary store's folder. A sandbox has none, so commands that change the store refuse to run there. */
  dataDir?: string;
  signal?: AbortSignal;
  progress?(line: string): void;
}

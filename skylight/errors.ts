import * as z from 'zod';

const EXIT_CODES = { bad_input: 2, not_signed_in: 3, upstream_failed: 4 } as const;

/** A failure as plain data, so that it can cross the sandbox's channel and be translated by its `code`. */
export const failureSchema = z.object({
  kind: z.enum(['bad_input', 'not_signed_in', 'upstream_failed']),
  /** Stable and specific, such as `ambiguous_area` or `beyond_retention`. */
  code: z.string(),
  /** In English: the cause, and what to do next. Never holds a token or a stack trace. */
  message: z.string(),
  /** The words that could not be used, for a translated message to quote. */
  input: z.string().optional(),
  candidates: z.array(z.object({ id: z.string(), name: z.string() })).optional(),
});
export type Failure = z.infer<typeof failureSchema>;

export class SkylightError extends Error {
  readonly failure: Failure;

  constructor(failure: Failure, options?: ErrorOptions) {
    super(failure.message, options);
    this.failure = failure;
  }
}

export function exitCodeOf(failure: Failure): number {
  return EXIT_CODES[failure.kind];
}

export function badInput(code: string, message: string, input?: string): SkylightError {
  return new SkylightError({ kind: 'bad_input', code, message, input });
}

export function upstreamFailed(code: string, message: string): SkylightError {
  return new SkylightError({ kind: 'upstream_failed', code, message });
}

/** Rethrows all but an upstream's failure, for callers that can go on without one part of their answer. */
export function upstreamFailureOf(error: unknown): Failure {
  if (error instanceof SkylightError && error.failure.kind === 'upstream_failed') return error.failure;
  throw error;
}

/** Looks up a request from an untrusted caller among the known operations, and validates its variables. */
export function parseRequest<Known extends Record<string, { variables: z.ZodType<object> }>>(
  known: Known,
  operation: string,
  input: unknown,
): [Known[keyof Known], object] {
  const entry = Object.hasOwn(known, operation) ? known[operation as keyof Known] : undefined;
  const variables = entry?.variables.safeParse(input).data;
  if (!entry || !variables) throw badInput('refused', 'That is not a known read-only operation with valid variables.');
  return [entry, variables];
}

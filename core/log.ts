import { type Logger, pino } from 'pino';

/** Libraries hang requests, tokens and message bodies on their errors, so only these fields are logged. */
function safeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return { type: error.name, message: error.message, stack: error.stack };
}

/** JSON lines on standard error. Log ids, never a question's text or a secret. */
export function createLog(level: string): Logger {
  return pino({ level, serializers: { err: safeError } }, process.stderr);
}

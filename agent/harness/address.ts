/** Where a harness finds the model and the tools. Each sandbox has a loopback of its own, so the port is always free. */
export const GATEWAY = { host: '127.0.0.1', port: 7117 } as const;
export const TOOL_ROUTE = '/tool';

/** `program` is the name of a script in `bin/`. */
export interface ToolCall {
  program: string;
  args: string[];
  cwd: string;
}

export interface Printed {
  stdout?: string;
  stderr?: string;
  exitCode: number;
}

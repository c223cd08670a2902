import type { Readable } from 'node:stream';

export interface Io {
  stdin(): Readable;
  stdout(text: string): void;
  stderr(text: string): void;
}

export const EXIT = { ok: 0, checkFailed: 1, badInput: 2 } as const;

export interface Command {
  usage: string;
  /** What follows the usage line in its help. */
  help: string;
  /** Gives the exit code. */
  run(args: string[], io: Io): Promise<number>;
}

/** A fault in the arguments, or in what they name. */
export class UsageError extends Error {}

/** Node's own errors for a file or port say what happened well enough. */
export const isSystemError = (error: unknown): error is NodeJS.ErrnoException =>
  error instanceof Error && 'syscall' in error;

// The server's extensions to LSP for running code.

import {
  NotificationType,
  type ProgressToken,
  type Range,
  RequestType,
} from 'vscode-languageclient/node';
import type { LogParams, Place } from '../protocol';

export const runCommand = 'mlirLlvm.run';
export const stopCommand = 'mlirLlvm.stop';

export interface RunInput {
  name: string;
  type: string;
  madeUp: string;
}

/** One to three numbers. */
export type Coordinates = number[];

export interface Launch {
  grid: Coordinates;
  block: Coordinates;
  sharedBytes: number;
  warpSize: number;
}

/** The kernel's module gives the sizes that are missing. */
export interface LaunchOptions {
  grid?: Coordinates;
  block?: Coordinates;
  sharedBytes?: number;
  countsAccesses?: boolean;
  watchedBlock?: Coordinates;
  watchedThread?: Coordinates;
}

export interface Run {
  function: string;
  range: Range;
  status: 'running' | 'error' | 'returned' | 'exited' | 'fault' | 'unsupported' | 'limit';
  summary: string;
  /** These are there once it has run. */
  call?: string;
  steps?: number;
  printed?: string;
  outputs?: string;
  /** These are there if it has launched a kernel. The values are those of `thread`. */
  launch?: Launch;
  thread?: string;
  /** The op at which it has stopped, if it has not ended well. */
  stop?: Range;
}

export interface Runs {
  uri: string;
  version: number;
  runs: Run[];
  notRun: Range[];
}

export interface Bisection {
  dump: number | null;
  title: string;
  details: string[];
}

export interface BisectionInputs {
  function?: string;
  arguments?: string[];
}

export const runInputsRequest = new RequestType<
  Place,
  { function: string; inputs: RunInput[]; launch: Launch | null },
  void
>('mlirLlvm/runInputs');
/** An empty argument is made up. Without any, the function's last ones are kept. */
export const runRequest = new RequestType<
  Place & { arguments?: string[]; launch?: LaunchOptions },
  null,
  void
>('mlirLlvm/run');
export const runsNotification = new NotificationType<Runs>('mlirLlvm/runs');
export const bisectRequest = new RequestType<
  LogParams & BisectionInputs & { workDoneToken: ProgressToken },
  Bisection,
  void
>('mlirLlvm/bisect');

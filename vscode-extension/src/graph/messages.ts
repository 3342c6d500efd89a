// What the extension and the graph's page say to each other.

import type { ControlFlow } from '../protocol';

export interface Mark {
  block: number;
  isError: boolean;
  code: string;
  message: string;
}

export type Drawing = Pick<ControlFlow, 'name' | 'blocks' | 'edges'> & { marks: Mark[] };

export type ToPage = { drawing: Drawing } | { notice: string } | { lit: number };

export type FromPage = 'ready' | { clicked: number };
